package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

// stage is a stage of a method as a record has it.
type stage struct {
	Name    string   `json:"name"`
	Advice  string   `json:"advice,omitempty"`
	Cells   []int    `json:"cells,omitempty"`
	Moves   string   `json:"moves"`
	Plan    []string `json:"plan,omitempty"`
	Length  int      `json:"length"`
	Optimal bool     `json:"optimal"`
	Best    *stage   `json:"best,omitempty"`
}

func stageOf(s slide.Stage) stage {
	return stage{Name: s.Name, Cells: s.Cells, Moves: s.String(), Length: len(s.Moves), Optimal: s.Optimal}
}

// stageWords returns the moves of each of a solution's stages.
func stageWords(s *slide.Solution, spelling string) (words [][]string) {
	b := s.Start
	for _, stage := range s.Stages {
		words = append(words, slices.Collect(puzzle.TileWords(b, slices.Values(stage.Moves), spelling)))
		b, _ = b.Apply(stage.Moves...) // they have been replayed
	}
	return words
}

func (w *Writer) stagesField(s *slide.Solution) {
	var stages []stage
	for i, plan := range stageWords(s, puzzle.Canonical) {
		stages = append(stages, stageOf(s.Stages[i]))
		stages[i].Advice = s.Stages[i].Advice
		if w.API {
			stages[i].Plan = plan
		}
	}
	w.fields.JSON("stages", stages)
}

// stagesText writes a solution's stages, each with its moves.
func (w *Writer) stagesText(s *slide.Solution) {
	for i, words := range stageWords(s, w.Spelling) {
		stage, length := s.Stages[i], phrase.Count(len(words), "move")
		if stage.Optimal && len(words) > 0 {
			length += ", the fewest"
		}
		w.say("%s %s", w.bold(fmt.Sprintf("%d. %s", i+1, sentence(phrase.Printable(stage.Name)))), sentence(length))
		if len(words) == 0 {
			continue
		}
		if stage.Advice != "" {
			w.say("%s", phrase.Printable(stage.Advice))
		}
		w.out.WriteString(strings.Join(words, separator(s, w.Spelling)) + "\n")
	}
}

// splitsField writes each stage of somebody's solution, with the best one from the same board.
func (w *Writer) splitsField(splits []slide.Split) {
	var stages []stage
	for _, s := range splits {
		made, best := stageOf(s.Made), stageOf(s.Best)
		best.Cells, made.Best = nil, &best
		stages = append(stages, made)
	}
	w.fields.JSON("stages", stages)
}

// splitSentences set each stage of somebody's solution beside the best.
func splitSentences(splits []slide.Split) (sentences []string) {
	for _, s := range splits {
		made, best := len(s.Made.Moves), len(s.Best.Moves)
		var beside string
		switch {
		case made == best && s.Best.Optimal:
			beside = "the fewest"
		case made == best:
			beside = "and no fewer were found in the time"
		case s.Best.Optimal:
			beside = fmt.Sprintf("where %s would do: %v", phrase.Number(best), s.Best)
		default:
			beside = fmt.Sprintf("where the best found in the time has %s, which is not proven the fewest: %v",
				phrase.Number(best), s.Best)
		}
		text := fmt.Sprintf("%s: %s, %s", phrase.Printable(s.Made.Name), phrase.Count(made, "move"), beside)
		sentences = append(sentences, sentence(text))
	}
	return sentences
}
