//go:build !amd64 || purego

package pdb

func vectorKernels() []kernel { return nil }

type (
	narrowLayer   struct{}
	narrowScratch struct{}
)
