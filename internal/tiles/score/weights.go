package score

import (
	"embed"
	"encoding/binary"
	"sync"

	"github.com/slide/slide/internal/tiles/grid"
)

// Each file is the rows of a Network and then its terms, in little-endian order. tools/train writes them.
//
//go:embed weights
var weights embed.FS

// classOf returns the name of the network for a shape and a metric.
func classOf(s grid.Shape, multi bool) string {
	short, long := min(s.W, s.H), max(s.W, s.H)
	switch {
	case multi && long <= 7:
		return "multi-small"
	case multi:
		return "multi-large"
	case long <= 7 && short > 2:
		return "small"
	case short <= 4:
		return "narrow"
	case long <= 13:
		return "medium"
	}
	return "large"
}

var networks sync.Map

// For returns the network for a shape and a metric. It does best on a board that stands as
// [grid.Canonical] has it.
func For(s grid.Shape, multi bool) *Network {
	class := classOf(s, multi)
	if n, ok := networks.Load(class); ok {
		return n.(*Network)
	}
	n := new(Network)
	data, err := weights.ReadFile("weights/" + class + ".bin")
	if err == nil {
		_, err = binary.Decode(data[Rows*Units:], binary.LittleEndian, n.Terms[:])
	}
	if err != nil {
		panic(err) // the files are part of the program
	}
	for i, weight := range data[:Rows*Units] {
		n.Rows[i/Units][i%Units] = int8(weight)
	}
	networks.Store(class, n)
	return n
}

// Bytes returns the network as a file.
func (n *Network) Bytes() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, n) // its size is fixed
	return data
}
