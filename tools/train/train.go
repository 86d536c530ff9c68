package main

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"github.com/slide/slide/internal/tiles/score"
)

const (
	// Each round samples at least roundGroups new groups. Then it fits reuse times as many, drawn from the last
	// keptRounds rounds, in batches of batchGroups.
	roundGroups = 3500
	reuse       = 2
	keptRounds  = 6
	batchGroups = 128
)

// teach trains a model, and tells report how it goes.
func (l *lesson) teach(m *model, seed uint64, report func(string)) {
	name := fnv.New64()
	_, _ = name.Write([]byte(l.name)) // it never fails
	rng := rand.New(rand.NewPCG(seed, name.Sum64()))
	m.prepare(l, rng)
	s := &sampler{lesson: l, network: &m.network, rng: rng}
	var kept []group
	var loss, fitted int64
	for round := range l.rounds {
		old := len(kept)
		for len(kept) < old+roundGroups {
			kept = s.play(kept)
		}
		fresh := len(kept) - old
		kept = kept[max(0, min(old, len(kept)-keptRounds*roundGroups)):]

		// The rate rises over four rounds, holds, and falls over the last two thirds.
		rate := l.rate * min(float32(round+1)/4, 1, 0.03+float32(1.5*float32(l.rounds-round))/float32(l.rounds))
		for range fresh * reuse / batchGroups {
			for range batchGroups {
				loss += m.fit(&kept[rng.IntN(len(kept))])
			}
			m.descend(rate, !l.long)
			fitted += batchGroups * (groupBoards - 1)
		}
		if (round+1)*10/l.rounds > round*10/l.rounds {
			spread := math.Sqrt(float64(loss)/float64(fitted)) / score.Move
			ratio := float64(s.moves) / float64(s.manhattan)
			report(fmt.Sprintf("round %d of %d: error %.2f moves; %.3f times the Manhattan distance; %d of %d beams stalled",
				round+1, l.rounds, spread, ratio, s.stalled, s.played))
			s.tally, loss, fitted = tally{}, 0, 0
		}
	}
}
