package main

import (
	"os"
	"testing"
)

func TestTheKernelsAreCurrent(t *testing.T) {
	for name, want := range files() {
		got, err := os.ReadFile("../../internal/tiles/score/" + name)
		if err != nil || string(got) != want {
			t.Errorf("%s is stale; run go generate ./internal/tiles/score (%v)", name, err)
		}
	}
}
