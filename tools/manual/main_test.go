package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/slide/slide/internal/cli"
	"github.com/slide/slide/internal/cluster"
)

func TestWrite(t *testing.T) {
	dir := t.TempDir()
	if err := write(dir, edition{"1.2.3", "2001-02-03"}, cli.Slide().Commands(), cluster.Program().Commands()); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"man/slide.1":                    `.TH SLIDE 1 "2001-02-03" "slide 1.2.3"`,
		"man/slide-solve.1":              `\fB\-\-checkpoint\fR \fIFILE\fR`,
		"man/slide-blocks-solve.1":       ".nf\n" + `\&  slide blocks solve huarong\-dao`,
		"man/slide-serve.1":              "(default 127.0.0.1:8080)",
		"man/slide-cluster-work.1":       `\-\-nats`,
		"completions/slide.bash":         "__start_slide",
		"completions/_slide":             "#compdef slide",
		"completions/slide-cluster.fish": "complete -c slide-cluster",
		"completions/slide.ps1":          "Register-ArgumentCompleter",
	} {
		if text, err := os.ReadFile(filepath.Join(dir, file)); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q (%v)", file, want, err)
		}
	}
}
