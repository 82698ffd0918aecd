package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/volley2d/volley/cmd/sandbox/internal/art"
)

// window is the sandbox as an [ebiten.Game].
type window struct {
	opts   options
	sheet  *art.Sheet
	panel  *panel
	stage  *stage
	pacer  pacer
	player player

	outside     image.Point // The size last given to Layout.
	opened      bool
	singleSteps int // Asked for and not yet taken.
	showOverlay bool
	hidePanel   bool
	ticks       int // Over all scenes.

	closing bool
	outcome error // Set once the last frame is drawn.
}

func runWindow(opts options) error {
	panel, err := newPanel()
	if err != nil {
		return err
	}
	w := &window{opts: opts, sheet: art.NewSheet(), panel: panel, pacer: newPacer(time.Now)}
	if w.stage, err = newStage(opts.scene, opts.Config, w.sheet); err != nil {
		return err
	}
	defer func() { w.stage.Close() }()

	ebiten.SetWindowTitle("Volley sandbox")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	err = ebiten.RunGame(w)
	if err != nil && !w.opened {
		return fmt.Errorf("no display to open a window on; use -headless to run without one (%w)", err)
	}
	return err
}

func (w *window) Layout(width, height int) (int, int) {
	w.outside = image.Pt(width, height)
	return w.stage.view.Layout(width, height)
}

func (w *window) Update() error {
	w.opened = true
	if w.closing {
		return w.outcome
	}
	if err := w.obeyCommands(); err != nil {
		return err
	}
	w.stage.steerCamera()
	w.player.see(readButtons(w.stage.view.Cursor()))

	if w.singleSteps > 0 {
		w.singleSteps--
		return w.step()
	}
	for range w.pacer.steps() {
		if err := w.step(); err != nil || w.closing {
			return err
		}
	}
	return nil
}

func (w *window) step() error {
	in := w.player.take()
	if w.opts.demo {
		in = w.stage.Script()
	}
	w.ticks++
	w.closing = w.closing || w.ticks == w.opts.ticks
	return w.stage.step(in)
}

func (w *window) open(name string) error {
	next, err := newStage(name, w.opts.Config, w.sheet)
	if err != nil {
		return err
	}
	w.stage.Close()
	next.view.Layout(w.outside.X, w.outside.Y)
	w.stage = next
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	w.stage.draw(screen, w.showOverlay)
	if !w.hidePanel {
		w.panel.draw(screen, w.stage, w.pacer.Paused)
	}
	if w.closing && w.outcome == nil {
		w.outcome = ebiten.Termination
		if w.opts.screenshot != "" {
			if err := savePNG(w.opts.screenshot, screen); err != nil {
				w.outcome = err
			}
		}
	}
}

func savePNG(path string, picture *ebiten.Image) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
