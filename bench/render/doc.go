// Package render times the renderer against one DrawImage for each sprite. It
// is apart from the other benchmarks because it needs a window:
//
//	xvfb-run -a go test -tags window ./bench/render -bench . -benchtime 20x
package render
