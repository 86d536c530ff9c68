// Licences writes the licences of all that some programs link or embed on any released system, for
// the archives and the wheels.
//
//	go run ./tools/licences -o FILE PACKAGE...
package main

import (
	"flag"
	"log"
	"os"

	"github.com/slide/slide/internal/licences"
)

func main() {
	out := flag.String("o", "licences.txt", "the `FILE` to write")
	flag.Parse()
	// A release also embeds the solver as WebAssembly. That links no module which the command does not, so it is not listed.
	text, err := licences.Gather(".", []string{"linux/amd64", "darwin/arm64", "windows/amd64"}, flag.Args()...)
	if err == nil {
		err = os.WriteFile(*out, text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
