// Train learns the weights of package score, which explains the method, from boards of its own making:
//
//	go run ./tools/train
//
// It takes half an hour on two cores. The same seed gives the same weights on any machine.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"sync"
)

func main() {
	out := flag.String("out", "internal/tiles/score/weights", "the `folder` to write the networks in")
	seed := flag.Uint64("seed", 1, "the `number` that the boards come from")
	flag.Parse()
	log.SetFlags(log.Ltime)

	// Each lesson has one core, and begins as soon as the one before it is done.
	results := map[string]func() *model{"": func() *model { return new(model) }}
	for _, l := range lessons {
		before := results[l.from]
		results[l.name] = sync.OnceValue(func() *model {
			m := new(*before())
			l.teach(m, *seed, func(news string) { log.Printf("%s, %s", l.name, news) })
			if l.class != "" {
				if err := os.WriteFile(filepath.Join(*out, l.class+".bin"), m.network.Bytes(), 0o666); err != nil {
					log.Fatal(err)
				}
			}
			return m
		})
	}
	var all sync.WaitGroup
	for _, result := range results {
		all.Go(func() { result() })
	}
	all.Wait()
}
