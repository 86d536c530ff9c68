//go:build !(amd64 || arm64) || purego

package kernel

func vectorKernels() []variant { return nil }

type (
	narrowLayer   struct{}
	narrowScratch struct{}
)
