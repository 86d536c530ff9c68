// Wasm writes into a folder the files of the JavaScript package that take Go to make. "npm pack" runs it.
//
//	wasm DIR
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/slide/slide/internal/site"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("wasm takes one folder")
	}
	files, err := site.Compile()
	if err != nil {
		log.Fatal(err)
	}
	for name, file := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), file, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
