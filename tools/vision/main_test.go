package main

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/slide/slide/internal/vision/mockup"
)

// start returns the first megabyte of a course's lessons.
func start(t *testing.T, c course, seed uint64) []byte {
	font, err := mockup.NewFont(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	fonts := []*mockup.Font{font}
	artist := &mockup.Artist{Random: rand.New(rand.NewPCG(seed, 0)), Families: [][]*mockup.Font{fonts}, Symbols: fonts, Zoom: 1}
	r, w := io.Pipe()
	defer func() { _ = r.Close() }()
	go func() { _ = c.stream(w, artist) }() // it ends when the pipe is closed
	lessons := make([]byte, 1<<20)
	if _, err := io.ReadFull(r, lessons); err != nil {
		t.Fatal(err)
	}
	return lessons
}

func TestASeedFixesTheLessons(t *testing.T) {
	for name, c := range courses {
		first := start(t, c, 1)
		if !bytes.Equal(first, start(t, c, 1)) || bytes.Equal(first, start(t, c, 2)) {
			t.Errorf("%s: the lessons do not depend on just the seed", name)
		}
	}
}
