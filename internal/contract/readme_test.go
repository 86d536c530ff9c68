package contract

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// examplePages are those whose examples are run.
var examplePages = []string{"README.md", "docs/recipes.md"}

// fenced returns a page's blocks of one language.
func fenced(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	for _, m := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(read(t, page), -1) {
		blocks = append(blocks, m[1])
	}
	if blocks == nil {
		t.Fatalf("%s has no %s block", page, language)
	}
	return blocks
}

var times = regexp.MustCompile(`\b[\d.]+ (µs|ms|s)\b|"seconds":[\d.e-]+`)

// TestTranscriptsOfPages runs the console blocks, each in a folder of its own. A line of "..." stands
// for any lines, and "cat FILE" shows a file that the reader has.
func TestTranscriptsOfPages(t *testing.T) {
	for _, page := range examplePages {
		for _, block := range fenced(t, page, "console") {
			t.Run(page, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				for _, exchange := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
					line, want, _ := strings.Cut(exchange+"\n", "\n")
					if file, shown := strings.CutPrefix(line, "cat "); shown {
						write(t, filepath.Join(dir, file), want)
						continue
					}
					got, _ := pipelineIn(t, dir, strings.Replace(line, "go run ./cmd/slide ", "slide ", 1))
					pattern := strings.ReplaceAll(regexp.QuoteMeta(times.ReplaceAllString(want, "TIME")), "\n"+`\.\.\.`+"\n", "\n(.*\n)+")
					if !regexp.MustCompile("^" + pattern + "$").MatchString(times.ReplaceAllString(got, "TIME")) {
						t.Errorf("%s prints\n%s\nbut the page has\n%s", line, got, want)
					}
				}
			})
		}
	}
}

// TestProgramsOfPages runs each Go block, whose output is the text block.
func TestProgramsOfPages(t *testing.T) {
	t.Parallel()
	for _, page := range examplePages {
		file := filepath.Join(t.TempDir(), "main.go")
		write(t, file, fenced(t, page, "go")[0])
		if got, want := goTool(t, "run", file), fenced(t, page, "text")[0]; got != want {
			t.Errorf("the program prints\n%s\nbut %s has\n%s", got, page, want)
		}
	}
}
