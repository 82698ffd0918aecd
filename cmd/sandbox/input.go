package main

import (
	"cmp"
	"runtime"
	"slices"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
)

// canQuit is false in a browser, where quitting would only freeze the page.
const canQuit = runtime.GOOS != "js"

// obeyCommands carries out the sandbox's own keys. It reads them as typed text,
// which keeps every press, in order, however long a frame takes.
func (w *window) obeyCommands() error {
	w.closing = ebiten.IsWindowBeingClosed() || canQuit && inpututil.IsKeyJustPressed(ebiten.KeyEscape)
	names, next := scene.Names(), ""
	for _, typed := range ebiten.AppendInputChars(nil) {
		switch key := unicode.ToLower(typed); key {
		case 'p':
			w.pacer.Paused = !w.pacer.Paused
		case 'n':
			w.pacer.Paused = true
			w.singleSteps++
		case 'o':
			w.showOverlay = !w.showOverlay
		case 'h':
			w.hidePanel = !w.hidePanel
		case 'c':
			w.stage.resetCamera()
		case 'r':
			next = cmp.Or(next, w.stage.name)
		default:
			if i := int(key - '1'); i >= 0 && i < len(names) {
				next = names[i]
			}
		}
	}
	if next == "" {
		return nil
	}
	return w.open(next)
}

// player gathers the scene's input. A press waits for the next step, even if it
// is released in a frame that takes none.
type player struct{ now, pending buttons }

type buttons struct {
	cursor                             geom.Vec2
	left, right, up, down, fire, click bool
}

func readButtons(cursor geom.Vec2) buttons {
	return buttons{
		cursor: cursor,
		left:   anyKey(ebiten.KeyA, ebiten.KeyArrowLeft),
		right:  anyKey(ebiten.KeyD, ebiten.KeyArrowRight),
		up:     anyKey(ebiten.KeyW, ebiten.KeyArrowUp),
		down:   anyKey(ebiten.KeyS, ebiten.KeyArrowDown),
		fire:   anyKey(ebiten.KeySpace),
		click:  ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
	}
}

// see takes in the buttons of one frame.
func (p *player) see(b buttons) { p.now, p.pending = b, b.or(p.pending) }

// take returns the input for one step.
func (p *player) take() scene.Input {
	b := p.now.or(p.pending)
	p.pending = buttons{}
	return scene.Input{
		Cursor: b.cursor,
		Move:   geom.Vec2{X: axis(b.left, b.right), Y: axis(b.up, b.down)},
		Fire:   b.fire,
		Click:  b.click,
	}
}

// or returns b with the buttons of earlier held too. A click keeps its place.
func (b buttons) or(earlier buttons) buttons {
	if earlier.click && !b.click {
		b.cursor = earlier.cursor
	}
	return buttons{
		b.cursor, b.left || earlier.left, b.right || earlier.right, b.up || earlier.up, b.down || earlier.down,
		b.fire || earlier.fire, b.click || earlier.click,
	}
}

func anyKey(keys ...ebiten.Key) bool {
	return slices.ContainsFunc(keys, ebiten.IsKeyPressed) || slices.ContainsFunc(keys, inpututil.IsKeyJustPressed)
}

func axis(negative, positive bool) float64 {
	switch {
	case negative == positive:
		return 0
	case negative:
		return -1
	}
	return 1
}
