package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/volley2d/volley/internal/scene"
)

func sandbox(args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = run(args, &out, &errs)
	return out.String(), errs.String(), status
}

func headlessReport(t *testing.T, args ...string) report {
	t.Helper()
	stdout, stderr, status := sandbox(append(args, "-headless", "-json", "-entities", "1001", "-ticks", "90")...)
	if status != 0 || stderr != "" {
		t.Fatalf("status %d, stderr %q", status, stderr)
	}
	var r report
	if err := json.Unmarshal([]byte(stdout), &r); err != nil {
		t.Fatalf("%v in %q", err, stdout)
	}
	return r
}

func TestBadFlagGetsOneLineAndStatus2(t *testing.T) {
	for _, c := range []struct {
		names string
		args  []string
	}{
		{"-scene", []string{"-scene", "pong"}},
		{"-entities", []string{"-entities", "0"}},
		{"-entities", []string{"-entities", "-5"}},
		{"-entities", []string{"-entities", "1000000000"}},
		{"-entities", []string{"-entities", "many"}},
		{"-seed", []string{"-seed", "-1"}},
		{"-workers", []string{"-workers", "-1"}},
		{"-workers", []string{"-workers", "100000"}},
		{"-ticks", []string{"-ticks", "-1"}},
		{"-headless", []string{"-json"}},
		{"-screenshot", []string{"-headless", "-screenshot", "a.png"}},
		{"-screenshot", []string{"-screenshot", filepath.Join(t.TempDir(), "missing", "a.png")}},
		{"-screenshot", []string{"-screenshot", t.TempDir()}},
		{"-nope", []string{"-nope"}},
		{"tank", []string{"tank"}},
	} {
		stdout, stderr, status := sandbox(c.args...)
		if status != 2 || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, c.names) {
			t.Errorf("%v: status %d, stdout %q, stderr %q", c.args, status, stdout, stderr)
		}
	}
}

func TestHelpListsTheFlags(t *testing.T) {
	if stdout, _, status := sandbox("-help"); status != 0 || !strings.Contains(stdout, "-screenshot") {
		t.Errorf("status %d, stdout %q", status, stdout)
	}
}

func TestEverySceneRunsHeadlessAndCanBeShown(t *testing.T) {
	for _, name := range scene.Names() {
		r := headlessReport(t, "-scene", name)
		if r.Scene != name || r.Ticks != 90 || r.Entities == 0 || len(r.Systems) == 0 || len(r.Hash) != 16 {
			t.Errorf("%s: %+v", name, r)
		}
		if s := stagings[name]; s.backdrop == nil || len(s.controls) == 0 {
			t.Errorf("%s has no staging", name)
		}
	}
}

func TestReportHoldsTotalsAndFollowsTheSeed(t *testing.T) {
	r := headlessReport(t)
	if r.Entities != 1001 || r.Shots != 90*20 || r.Contacts < 90*400 {
		t.Errorf("%+v", r)
	}
	if same := headlessReport(t, "-plain", "-workers", "3"); same.Hash != r.Hash {
		t.Errorf("storage or workers changed the hash from %s to %s", r.Hash, same.Hash)
	}
	if headlessReport(t, "-seed", "2").Hash == r.Hash {
		t.Error("another seed gave the same hash")
	}
}

func TestHeadlessEndsWithTimePerSystem(t *testing.T) {
	stdout, _, status := sandbox("-headless", "-entities", "1234", "-ticks", "2")
	if status != 0 || !strings.Contains(stdout, "1,234 entities") || !strings.Contains(strings.ToLower(stdout), "collision") {
		t.Errorf("status %d, stdout %q", status, stdout)
	}
}
