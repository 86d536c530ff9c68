package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/phrase"
)

// This file writes what a coach adds to an answer: the best moves, and the stages of a method.

// choice is a legal move as a word, with the distance that it leaves.
type choice struct {
	word     string
	distance int
	best     bool
}

var choiceColumns = []string{"best_moves", "distances"}

func bestOf(choices []choice) (words []string) {
	for _, c := range choices {
		if c.best {
			words = append(words, c.word)
		}
	}
	return words
}

// choiceFields writes nothing unless the choices are known.
func (w *Writer) choiceFields(choices []choice) {
	if choices == nil {
		return
	}
	w.fields.Words("best_moves", slices.Values(bestOf(choices)))
	pairs := make([]string, len(choices))
	for i, c := range choices {
		if pairs[i] = c.word + "=" + strconv.Itoa(c.distance); !w.fields.CSV {
			pairs[i] = string(appendJSON(nil, c.word)) + ":" + strconv.Itoa(c.distance)
		}
	}
	if w.fields.CSV {
		w.fields.Words("distances", slices.Values(pairs))
	} else {
		w.fields.Literal("distances", "{"+strings.Join(pairs, ",")+"}")
	}
}

// advise writes choices in a format that is not a record, after the answer if that is text.
func (w *Writer) advise(choices []choice, err error) {
	switch best := bestOf(choices); {
	case w.Format == "moves" && err != nil:
		w.out.WriteString(verdictWord(err) + "\n")
	case w.Format == "moves":
		w.out.WriteString(strings.Join(best, " ") + "\n")
	case best != nil:
		left := make([]string, len(choices))
		for i, c := range choices {
			left[i] = c.word + " " + phrase.Number(c.distance)
		}
		w.say("A shortest solution can begin with %s.", strings.Join(best, " or "))
		w.say("The moves left after each first move: %s.", strings.Join(left, ", "))
	}
}

// Advised writes an answer with its best moves.
func (w *Writer) Advised(a *slide.Advised) {
	var choices []choice
	if a.Err == nil {
		choices = []choice{}
	}
	for _, c := range a.Choices {
		choices = append(choices, choice{moveWord(a.Entry.Board, c.Move, w.Spelling), c.Distance, c.Best})
	}
	switch w.Format {
	case "json", "csv":
		if w.answerFields(slices.Concat(answerColumns, choiceColumns), &a.Answer, "") {
			w.choiceFields(choices)
			w.fields.End()
		}
		return
	case "text":
		w.text(&a.Answer)
	}
	w.advise(choices, a.Err)
}

// BlocksAdvised is [Writer.Advised] for a block puzzle.
func (w *Writer) BlocksAdvised(a *blocks.Advised) {
	var choices []choice
	if a.Err == nil {
		choices = []choice{}
	}
	for _, c := range a.Choices {
		choices = append(choices, choice{w.blockMove(a.Entry.Puzzle, c.Move), c.Distance, c.Best})
	}
	switch w.Format {
	case "json", "csv":
		if w.blocksFields(slices.Concat(solvedColumns, choiceColumns), &a.Answer) {
			w.gateFields(a.Entry.Puzzle)
			w.choiceFields(choices)
			w.fields.End()
		}
		return
	case "text":
		w.blocksText(&a.Answer)
	}
	w.advise(choices, a.Err)
}

// stage is one as JSON has it.
type stage struct {
	Name    string `json:"name"`
	Advice  string `json:"advice,omitempty"`
	Cells   []int  `json:"cells,omitempty"`
	Moves   string `json:"moves"`
	Length  int    `json:"length"`
	Optimal bool   `json:"optimal"`
	Best    *stage `json:"best,omitempty"`
}

func stageOf(s slide.Stage) stage {
	return stage{s.Name, s.Advice, s.Cells, s.String(), len(s.Moves), s.Optimal, nil}
}

// stagesText writes a solution's stages, each with its moves.
func (w *Writer) stagesText(s *slide.Solution) {
	b := s.Start
	for i, stage := range s.Stages {
		var words []string
		for _, m := range stage.Moves {
			words = append(words, moveWord(b, m, w.Spelling))
			b, _ = b.Apply(m) // it has been replayed
		}
		length := phrase.Count(len(words), "move")
		if stage.Optimal && len(words) > 0 {
			length += ", the fewest"
		}
		w.say("%s %s", w.bold(fmt.Sprintf("%d. %s", i+1, sentence(phrase.Printable(stage.Name)))), sentence(length))
		if stage.Advice != "" && len(words) > 0 {
			w.say("%s", phrase.Printable(stage.Advice))
		}
		if len(words) > 0 {
			w.out.WriteString(strings.Join(words, separatorOf(s, w.Spelling)) + "\n")
		}
	}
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
			beside = fmt.Sprintf("where the best found in the time has %s, which is not proven the fewest: %v", phrase.Number(best), s.Best)
		}
		sentences = append(sentences, sentence(fmt.Sprintf("%s: %s, %s", phrase.Printable(s.Made.Name), phrase.Count(made, "move"), beside)))
	}
	return sentences
}
