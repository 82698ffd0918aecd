// Package doctest compiles and runs the Go snippets of the documentation. Each
// page has a file of examples here, and a test holds the pages to the code.
package doctest

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var goBlock = regexp.MustCompile("(?ms)^[ \t>]*```go\\b[^\n]*\n(.*?)^[ \t>]*```")

func TestEveryGoBlockOfTheDocsIsInAGoFile(t *testing.T) {
	repository := os.DirFS("../..")
	var sources []string
	for _, text := range readAll(t, repository, ".go") {
		sources = append(sources, bareLines(text))
	}
	blocks := 0
	for name, page := range readAll(t, repository, ".md") {
		for _, match := range goBlock.FindAllStringSubmatchIndex(page, -1) {
			blocks++
			block := bareLines(page[match[2]:match[3]])
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, block) }) {
				line := 1 + strings.Count(page[:match[0]], "\n")
				t.Errorf("%s:%d: no .go file has this block; make it an example in internal/doctest", name, line)
			}
		}
	}
	if blocks == 0 {
		t.Error("found no Go blocks to check")
	}
}

// readAll returns the text of each file with the given extension, by name. It
// leaves out hidden directories and downloaded packages.
func readAll(t *testing.T, repository fs.FS, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != extension:
			return nil
		}
		text, err := fs.ReadFile(repository, name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// bareLines drops indentation, alignment and blank lines. Every line of the result
// has a newline on both sides, so that only whole lines match.
func bareLines(text string) string {
	var bare strings.Builder
	bare.WriteString("\n")
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			bare.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return bare.String()
}
