package main

import (
	"bytes"
	"fmt"
	"image/color"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/volley2d/volley/internal/scene"
)

// Lengths are in the pixels of a 1280x720 window, and scale with the screen.
const (
	margin     = 12
	cardWidth  = 204
	rowHeight  = 17
	barHeight  = 30
	smallPrint = 11
	bodyPrint  = 13
)

var (
	glass  = color.NRGBA{10, 13, 26, 228}
	keycap = color.NRGBA{255, 255, 255, 36}
	bright = color.NRGBA{236, 241, 255, 255}
	dim    = color.NRGBA{146, 157, 190, 255}
	accent = color.NRGBA{94, 224, 255, 255}
	meter  = color.NRGBA{94, 224, 255, 70}
	notice = color.NRGBA{255, 196, 92, 255}
)

var sandboxControls = []control{
	{"Right drag", "pan"}, {"Wheel", "zoom"}, {"C", "centre"}, {"P", "pause"}, {"N", "step"},
	{"O", "overlay"}, {"R", "restart"}, {"H", "hide"},
}

// panel draws the figures, the scene tabs and the controls.
type panel struct {
	font   *text.GoTextFaceSource
	screen *ebiten.Image
	scale  float64
}

func newPanel() (*panel, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	return &panel{font: font}, err
}

func (p *panel) draw(screen *ebiten.Image, s *stage, paused bool) {
	size := screen.Bounds().Size()
	p.screen, p.scale = screen, min(float64(size.X)/1280, float64(size.Y)/720)
	width, height := float64(size.X)/p.scale, float64(size.Y)/p.scale

	p.drawCard(s, paused)

	var tabs []control
	for i, name := range scene.Names() {
		tabs = append(tabs, control{strconv.Itoa(i + 1), name})
	}
	left := width - 2*margin - p.controlsWidth(tabs)
	p.fill(left-margin+4, margin, width-left-4, barHeight, glass)
	p.drawControls(left, margin, tabs, func(c control) bool { return c.action == s.name })

	p.fill(0, height-barHeight, width, barHeight, glass)
	p.drawControls(margin, height-barHeight, s.controls, func(control) bool { return true })
	p.drawControls(width-margin-p.controlsWidth(sandboxControls), height-barHeight, sandboxControls, func(control) bool { return false })
}

func (p *panel) drawCard(s *stage, paused bool) {
	step := s.systems.total()
	figures := [][2]string{
		{"entities", grouped(s.Population())},
		{"contacts", grouped(s.Last.Contacts)},
		{"shots", grouped(s.Last.Shots)},
		{"step", fmt.Sprintf("%.2f ms", step)},
		{"draw", fmt.Sprintf("%.2f ms", s.drawMS)},
		{"frames a second", fmt.Sprintf("%.0f", ebiten.ActualFPS())},
	}
	if s.scored {
		figures = append(figures, [2]string{"score", grouped(s.Score)})
	}
	const heading, systemHeight, left, right = 40, 13, 2 * margin, cardWidth
	p.fill(margin, margin, cardWidth, float64(heading+len(figures)*rowHeight+len(s.systems)*systemHeight+margin+4), glass)

	p.write(left, margin+heading/2, "VOLLEY", 18, accent, text.AlignStart)
	if paused {
		p.write(right, margin+heading/2, "paused at "+grouped(s.Ticks), smallPrint, notice, text.AlignEnd)
	} else {
		p.write(right, margin+heading/2, "step "+grouped(s.Ticks), smallPrint, dim, text.AlignEnd)
	}
	y := float64(margin + heading + rowHeight/2 - 2)
	for _, figure := range figures {
		p.write(left, y, figure[0], bodyPrint, dim, text.AlignStart)
		p.write(right, y, figure[1], bodyPrint, bright, text.AlignEnd)
		y += rowHeight
	}
	y += 6
	for _, system := range s.systems {
		if step > 0 {
			p.fill(left-3, y-systemHeight/2, (right-left+6)*system.MS/step, systemHeight-1, meter)
		}
		p.write(left, y, system.Name, smallPrint, dim, text.AlignStart)
		p.write(right, y, fmt.Sprintf("%.3f", system.MS), smallPrint, bright, text.AlignEnd)
		y += systemHeight
	}
}

const keyPadding, controlGap = 5, 14

func (p *panel) controlsWidth(controls []control) float64 {
	width := float64(-controlGap)
	for _, c := range controls {
		width += p.measure(c.keys, smallPrint) + p.measure(c.action, bodyPrint) + 3*keyPadding + controlGap
	}
	return width
}

// drawControls draws a row of key caps, each followed by what it does.
func (p *panel) drawControls(x, top float64, controls []control, lit func(control) bool) {
	middle := top + barHeight/2
	for _, c := range controls {
		width, ink := p.measure(c.keys, smallPrint)+2*keyPadding, dim
		if lit(c) {
			ink = accent
		}
		p.fill(x, middle-9, width, 18, keycap)
		p.write(x+keyPadding, middle, c.keys, smallPrint, bright, text.AlignStart)
		p.write(x+width+keyPadding, middle, c.action, bodyPrint, ink, text.AlignStart)
		x += p.controlsWidth([]control{c}) + controlGap
	}
}

func (p *panel) face(size float64) text.Face {
	return &text.GoTextFace{Source: p.font, Size: size * p.scale}
}

func (p *panel) measure(words string, size float64) float64 {
	width, _ := text.Measure(words, p.face(size), 0)
	return width / p.scale
}

// write draws a line of text whose middle is at y.
func (p *panel) write(x, y float64, words string, size float64, ink color.Color, align text.Align) {
	var op text.DrawOptions
	op.GeoM.Translate(x*p.scale, y*p.scale)
	op.ColorScale.ScaleWithColor(ink)
	op.PrimaryAlign, op.SecondaryAlign = align, text.AlignCenter
	text.Draw(p.screen, words, p.face(size), &op)
}

func (p *panel) fill(x, y, width, height float64, ink color.Color) {
	vector.FillRect(p.screen, float32(x*p.scale), float32(y*p.scale), float32(width*p.scale), float32(height*p.scale), ink, false)
}
