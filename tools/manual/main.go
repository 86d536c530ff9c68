// Manual writes the man pages and shell completions that a release's archives hold.
//
//	go run ./tools/manual [-version VERSION] [-date YYYY-MM-DD] FOLDER
//
// They come from the commands themselves, so they cannot fall behind.
package main

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/cli"
	"github.com/slide/slide/internal/cluster"
)

func main() {
	var e edition
	flag.StringVar(&e.version, "version", "", "the release's `VERSION`, for the foot of each page")
	flag.StringVar(&e.date, "date", "", "its `DATE`")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("there must be one argument; give the folder to write to")
	}
	if err := write(flag.Arg(0), e, cli.Slide().Commands(), cluster.Program().Commands()); err != nil {
		log.Fatal(err)
	}
}

// write fills the folders man and completions under dir.
func write(dir string, e edition, programs ...*cobra.Command) error {
	var errs []error
	for _, root := range programs {
		name := root.Name()
		for file, generate := range map[string]func(io.Writer) error{
			name + ".bash": func(w io.Writer) error { return root.GenBashCompletionV2(w, true) },
			"_" + name:     root.GenZshCompletion,
			name + ".fish": func(w io.Writer) error { return root.GenFishCompletion(w, true) },
			name + ".ps1":  root.GenPowerShellCompletionWithDesc,
		} {
			var script bytes.Buffer
			errs = append(errs, generate(&script), save(filepath.Join(dir, "completions", file), script.Bytes()))
		}
		for _, cmd := range paged(root) {
			errs = append(errs, save(filepath.Join(dir, "man", pageName(cmd)+".1"), manPage(cmd, e)))
		}
	}
	return errors.Join(errs...)
}

func save(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}
