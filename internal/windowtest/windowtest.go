// Package windowtest runs tests and benchmarks inside a real Ebitengine window.
// Files that use it carry the build tag window, so that other tests need no display.
package windowtest

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
)

// The size of the screen, in pixels.
const (
	Width  = 1280
	Height = 720
)

var (
	frames = make(chan *ebiten.Image)
	drawn  = make(chan struct{})
)

// Main calls a TestMain's m.Run while a window is open.
func Main(run func() int) {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		run()
	}()
	ebiten.SetWindowSize(Width, Height)
	if err := ebiten.RunGame(game{finished}); err != nil {
		log.Fatal(err)
	}
}

// Frame calls draw, on the caller's goroutine, during the game's next Draw.
func Frame(draw func(screen *ebiten.Image)) {
	screen := <-frames
	defer func() { drawn <- struct{}{} }()
	draw(screen)
}

type game struct{ finished chan struct{} }

func (g game) Update() error {
	select {
	case <-g.finished:
		return ebiten.Termination
	default:
		return nil
	}
}

func (g game) Draw(screen *ebiten.Image) {
	select {
	case frames <- screen:
		<-drawn
	case <-g.finished:
	}
}

func (game) Layout(_, _ int) (width, height int) { return Width, Height }
