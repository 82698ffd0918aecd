package main

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"
)

func TestEveryPeerAgreesWithVolley(t *testing.T) {
	s := newSetup(1500, 7)
	for _, r := range rows() {
		t.Run(r.name, func(t *testing.T) {
			entrants := r.enter(s)
			defer closeAll(entrants)
			if err := agree(entrants, r.settle); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestADisagreementStopsTheRow(t *testing.T) {
	giving := func(values ...float64) contender {
		return contender{step: infallible(func() {}), result: func() []float64 { return values }}
	}
	for _, wrong := range [][]float64{{1, 2.000001}, {1, math.NaN()}, {1}, nil} {
		r := row{
			targets: []float64{1},
			volley:  func(setup, int) contender { return giving(1, 2) },
			peers:   []peer{{"other", func(setup) contender { return giving(wrong...) }}},
		}
		if _, err := r.measure(setup{}, 1); err == nil || !strings.Contains(err.Error(), "other disagrees") {
			t.Errorf("%v against [1 2] gave the error %v", wrong, err)
		}
	}
}

func TestReportsCompareWithTheFastestPeer(t *testing.T) {
	o := outcome{
		row:         row{name: "A & B", targets: []float64{3, 5}, peers: []peer{{name: "slow"}, {name: "fast"}}},
		volleyTimes: []float64{1e-3, 8e-4},
		peerTimes:   []float64{1, 3.6e-3},
	}
	want := "| A & B | slow 1 s, fast 3.6 ms |  | **3.6x** (1 ms) | 3x | **4.5x** (800 µs) | 5x, missed |  |\n"
	if got := o.tableRow(); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	var svg struct {
		Text []string `xml:"text"`
	}
	if err := xml.Unmarshal(drawPlot([]outcome{o}), &svg); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(svg.Text, "|"); !strings.HasSuffix(got, "A & B|3.6x|4.5x") {
		t.Errorf("the plot's labels are %s", got)
	}
}
