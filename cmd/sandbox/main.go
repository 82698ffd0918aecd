// Sandbox runs Volley's scenes, in a window or headless.
//
//	go run ./cmd/sandbox
//	go run ./cmd/sandbox -scene tank
//	go run ./cmd/sandbox -headless -ticks 600 -json
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (status int) {
	opts, err := parseOptions(args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintln(stderr, "sandbox:", err)
		return exitUsage
	}
	if opts.headless {
		err = runHeadless(opts, stdout, stderr)
	} else {
		err = runWindow(opts)
	}
	if err != nil {
		fmt.Fprintln(stderr, "sandbox:", err)
		return exitFailure
	}
	return 0
}
