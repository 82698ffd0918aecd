// Web builds the sandbox for the browser and serves it on this machine. Run it
// from within the module:
//
//	go run ./cmd/sandbox/web
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed index.html
var page []byte

func main() {
	dir := flag.String("dir", filepath.Join("build", "web"), "where to write the site")
	address := flag.String("listen", "127.0.0.1:8080", "where to serve it; empty only builds")
	flag.Parse()
	log.SetFlags(0)

	if err := build(*dir); err != nil {
		log.Fatal("web: ", err)
	}
	if *address == "" {
		return
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal("web: ", err)
	}
	fmt.Printf("Serving %s at http://%s/\n", *dir, listener.Addr())
	log.Fatal("web: ", http.Serve(listener, http.FileServer(http.Dir(*dir))))
}

// build writes a static site: the page, the sandbox and Go's loader for it.
func build(dir string) error {
	compile := exec.Command("go", "build", "-o", filepath.Join(dir, "sandbox.wasm"), "github.com/volley2d/volley/cmd/sandbox")
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644),
		os.WriteFile(filepath.Join(dir, "index.html"), page, 0o644),
	)
}
