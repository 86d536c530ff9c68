// Package model has the four networks that look at pictures, and says what each is shown and what its outputs
// mean. One finds numbers and one reads them; one finds the cells of a block puzzle and one reads them.
//
// Every output is a logit: the logarithm of the odds that something is so. A measure is the probability that its
// logit gives, stretched over the measure's range. tools/vision trains the networks.
package model

import (
	"embed"
	"math"
	"sync"

	"github.com/slide/slide/internal/vision/network"
)

//go:embed weights
var weights embed.FS

// embedded returns a function that loads a network when it is first needed.
func embedded(name string) func() network.Network {
	return sync.OnceValue(func() network.Network {
		file, _ := weights.ReadFile("weights/" + name + ".bin")
		n, err := network.Parse(file)
		if err != nil || len(n) == 0 {
			panic("the network " + name + " is damaged")
		}
		return n
	})
}

// Probability returns the probability that has some logit.
func Probability(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// Cost returns the negative logarithm of the probability that has some logit. The costs of independent facts add up.
func Cost(logit float64) float64 { return math.Log1p(math.Exp(-logit)) }
