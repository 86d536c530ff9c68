//go:build !amd64 || purego

package network

func newKernel(weights []int8) kernel { return newPlainKernel(weights) }
