package moves

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/slide/slide/internal/text/lines"
)

// A Reader finds the answer in a text, for one board.
type Reader[T any] struct {
	Names
	// Read makes moves of an answer. It fails if they cannot be read, but not if they are illegal.
	Read func(Answer) (T, error)
	// Same reports whether two answers come to the same moves.
	Same func(a, b T) bool
}

// maxProse is the longest text in which an answer is sought among other words.
const maxProse = 1 << 20

// Find reads text that is an answer, or that holds one among other words. It fails if the
// text offers two that differ, however good either is.
func (r Reader[T]) Find(text string) (T, error) {
	text = r.withStars(plain(text))
	// A record of solve may be far longer than maxProse.
	var record struct{ Moves json.RawMessage }
	if strings.HasPrefix(text, "{") && json.Unmarshal([]byte(text), &record) == nil && (len(text) > maxProse || !rivalMember().MatchString(text)) {
		text = cmp.Or(string(record.Moves), text)
	}
	whole := r.answer(text)
	value, err := r.Read(whole)
	if err == nil && (whole.Text != "" || whole.Claim != None) || len(text) > maxProse {
		return value, err
	}
	s := search[T]{Reader: r, text: thoughts().ReplaceAllString(text, "")}
	found, fault := s.run()
	switch {
	case fault != nil:
		return value, fault
	case len(found) == 0:
		return value, err
	}
	// A length may be stated beside the moves.
	if slices.ContainsFunc(found, func(c candidate[T]) bool { return !c.isLength() }) {
		found = slices.DeleteFunc(found, candidate[T].isLength)
	}
	for _, c := range found[1:] {
		if !r.Same(found[0].value, c.value) {
			return value, lines.Errorf("the text gives two different answers, %s and %s; keep one", lines.Show(found[0].shown), lines.Show(c.shown))
		}
	}
	return found[0].value, nil
}

// rivalMember matches a member of a JSON object that may hold another answer than its "moves".
var rivalMember = lines.Pattern(`(?is)(?:answer|solution|path|actions)"\s*:|"moves"\s*:.*"moves"\s*:`)

const hedges = `or|alternative(?:ly)?|wait|(?:second|another|other) (?:try|attempt|option|way)|maybe|perhaps|possibly|actually|instead|rather|otherwise|also|correction|i meant?`

// The ways to mark an answer. What is enclosed is in a group; what is introduced follows the match.
var (
	thoughts = lines.Pattern(`(?is)<think(?:ing)?>.*?</think(?:ing)?>`)

	tagged   = lines.Pattern(`(?is)<(?:final_?)?(?:answer|solution|moves)>([^<]*|[<>^v\s]*)</\w+>|\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}`)
	declared = lines.Pattern(`(?im)\b(?:answer|solution)(?: #?\w| ?\([^()\n]*\))?[*" ]*(?:(?:is|would be|should be)\b[*: ]*|[:=])|^[#* ]*(?:final )?answer[* ]*$`)

	stressed = lines.Pattern("(?s)```[a-z]*\n(.*?)```|\\*\\*([^*\n]+)\\*\\*|`([^`\n]+)`")
	labelled = lines.Pattern(`(?i)(?:\b|_)(?:moves|path|sequence|actions|steps|directions|plan|result|solution|answer|blank|gap)(?:[a-z_ *"')]{0,40}[:=]| (?:is|are)\b)`)

	letterRun = lines.Pattern(`\b([UDLR]{2,})\b`)
	paragraph = lines.Pattern(`(?m)((?:^.*\S.*\n?)+)`)
	clauseEnd = lines.Pattern(`(?i)[.!?]+[*"]*(?: +|$)|\n|\b((?:(?:` + hedges + `)\b[,:]? *)+)|, *"\w+":`)
	afterword = lines.Pattern(`(?im)\n\n|,? (?:which|because|since|so)\b|, an? \pL\pL| \(\pL+ [\pL' ]+\)\.?$`)
	gapNote   = lines.Pattern(`(?i)^[*$ ]*\([\pL ]*\b` + gapWord + `\b`)
	gapMoves  = lines.Pattern(`(?i)\b(?:mov\w+|directions?|slid\w+) (?:of |for )?the ` + gapWord + `|\b` + gapWord + `(?:'s)?(?: \w+)? (?:mov|direction|path)`)
)

// A candidate is a part of a text that reads as an answer.
type candidate[T any] struct {
	Answer
	span
	value T
	shown string
}

// A span is a part of a text.
type span struct{ from, to int }

// maxCandidates bounds the work, since each new part is compared with all those found.
const maxCandidates = 256

func (c candidate[T]) isLength() bool { return c.Claim == Number || c.Claim == Length }

// A search collects the candidates of a text.
type search[T any] struct {
	Reader[T]
	text    string
	found   []candidate[T]
	garbled []span // parts that are meant for an answer but cannot be read
}

// run returns what the text calls its answer, or failing that what it sets apart, and then
// whatever is offered beside those. The reasoning before them may try any moves.
func (s *search[T]) run() ([]candidate[T], error) {
	for _, m := range tagged().FindAllStringSubmatchIndex(s.text, -1) {
		from, to := group(m)
		if err := s.add(from, to, false); err != nil {
			return nil, err
		}
	}
	s.addIntroduced(declared(), false)
	called := len(s.found) > 0
	if !called {
		s.addEnclosed(paragraph(), 0, 0)
		s.addIntroduced(labelled(), true)
		s.addEnclosed(stressed(), 0, 0)
		s.addDenials()
	}
	if len(s.found) == 0 {
		return nil, nil
	}
	first := slices.MinFunc(s.found, func(a, b candidate[T]) int { return cmp.Compare(a.from, b.from) }).from
	s.addHedged(s.sentenceStart(first))
	if called {
		s.addEnclosed(letterRun(), s.sentenceStart(first), 0)
		// The words after an answer may explain one move of it, but two are another answer.
		if end := strings.Index(s.text[first:], "\n\n"); end >= 0 {
			s.addEnclosed(paragraph(), first+end, 2)
		}
		s.addEnclosed(stressed(), s.sentenceStart(first), 2)
	} else {
		s.addEnclosed(letterRun(), max(0, strings.LastIndex(s.text[:first], "\n\n")), 0)
	}
	return s.found, s.fault()
}

// fault says why the candidates cannot be trusted: there are too many to compare, or beside
// them is an answer that cannot be read, and so may differ.
func (s *search[T]) fault() error {
	if len(s.found) >= maxCandidates {
		return lines.Errorf("the text offers hundreds of answers; keep one")
	}
	for _, g := range s.garbled {
		if !slices.ContainsFunc(s.found, func(c candidate[T]) bool { return c.from < g.to && g.from < c.to }) {
			return lines.Errorf("the text gives two different answers, and %s cannot be read; keep one", lines.Show(strings.TrimSpace(s.text[g.from:g.to])))
		}
	}
	return nil
}

// group returns the span of the one group of a match that took part in it.
func group(m []int) (from, to int) {
	i := 2 + slices.IndexFunc(m[2:], func(at int) bool { return at >= 0 })
	return m[i], m[i+1]
}

func (s *search[T]) sentenceStart(at int) int {
	before := strings.TrimRight(s.text[:at], " \n")
	return len(before) - len(tail(before)) + strings.LastIndexAny(tail(before), ".!?\n") + 1
}

var (
	negated  = lines.Pattern(`(?i)(?:\bnot|n't)(?: be)?[ *` + "`" + `]*$`)
	disowned = lines.Pattern(`(?i)^[ *` + "`" + `]*(?:(?:is|was) (?:wrong|incorrect)|fails|does(?: not|n't) work)`)
)

// add keeps a part of the text if it reads as an answer.
func (s *search[T]) add(from, to int, aside bool) (err error) {
	if len(s.found) >= maxCandidates {
		return nil
	}
	c := candidate[T]{Answer: s.answer(s.text[from:to]), shown: strings.TrimSpace(s.text[from:to]), span: span{from, to}}
	leadIn := Answer{Text: s.text[s.sentenceStart(from):from]}
	if aside && (strings.TrimFunc(c.Text, separates) == "" && c.Claim == None || negated().MatchString(leadIn.Text) || disowned().MatchString(head(s.text[to:]))) {
		return nil
	}
	c.Aside, c.Gap = aside, c.Gap || gapMoves().MatchString(leadIn.Text) && !leadIn.spellsDirections() || gapNote().MatchString(head(s.text[to:]))
	if aside && c.Claim == Number { // such as "**6** moves"
		c.Claim = Length
	}
	c.value, err = s.Read(c.Answer)
	if err == nil {
		s.found = append(s.found, c)
	} else if c.resemblesMoves() {
		s.garbled = append(s.garbled, c.span)
	}
	return err
}

// addAside is add for a part that may be any words, unless it lies within a candidate.
func (s *search[T]) addAside(from, to int) {
	if !slices.ContainsFunc(s.found, func(c candidate[T]) bool { return c.from <= from && to <= c.to }) {
		_ = s.add(from, to, true) // most are no answer
	}
}

// addEnclosed adds what a mark encloses past start, if it has at least so many directions.
func (s *search[T]) addEnclosed(mark *regexp.Regexp, start, least int) {
	for _, m := range mark.FindAllStringSubmatchIndex(s.text[start:], -1) {
		from, to := group(m)
		if least == 0 || (Answer{Text: head(s.text[start+from : start+to]), names: s.Names}).countDirections() >= least {
			s.addAside(start+from, start+to)
		}
	}
}

// A clause is a sentence or less. One that is hedged stands beside a word such as "or".
type clause struct {
	from, to int
	hedged   bool
}

func (s *search[T]) clauses(from, to int) (all []clause) {
	next := clause{from: from}
	for _, m := range clauseEnd().FindAllStringSubmatchIndex(s.text[from:to], -1) {
		hedge := m[2] >= 0
		all = append(all, clause{next.from, from + m[0], next.hedged || hedge})
		next = clause{from: from + m[1], hedged: hedge || next.hedged && next.from == from+m[0]}
	}
	return append(all, clause{next.from, to, next.hedged})
}

var (
	answerLabel = lines.Pattern(`(?i)^answer.*[:=]$`)
	labelLeadIn = lines.Pattern(`(?i)^(?:\W|the|my|final)*$`)
)

const maxGarbled = 40

// addIntroduced adds what follows each label: the clauses that read as moves, up to the end of
// the paragraph.
func (s *search[T]) addIntroduced(label *regexp.Regexp, aside bool) {
	labels := append(label.FindAllStringIndex(s.text, -1), []int{len(s.text)})
	for i, m := range labels[:len(labels)-1] {
		rest := strings.TrimLeft(s.text[m[1]:labels[i+1][0]], "*: \n")
		from := labels[i+1][0] - len(rest)
		// Longer words after "Answer:" may be reasoning that leads up to the next label.
		if !aside && answerLabel().MatchString(s.text[m[0]:m[1]]) && (i+2 == len(labels) || len(rest) < maxGarbled) && !labelLeadIn().MatchString(rest) {
			s.garbled = append(s.garbled, span{from, from + len(rest)}) // unless a candidate proves to lie in it
		}
		if end := afterword().FindStringIndex(rest); end != nil {
			rest = rest[:end[0]]
		}
		to := from
		for _, c := range s.clauses(from, from+len(rest)) {
			a := s.answer(s.text[c.from:c.to])
			if _, err := s.Read(a); err != nil {
				if a.resemblesMoves() {
					s.garbled = append(s.garbled, span{c.from, c.to})
				}
				break
			}
			if a.Text != "" || a.Claim != None {
				to = c.to
			}
			if c.hedged && to > from {
				break
			}
		}
		// Beside moves that cannot be read, "cost of path: 3" is not the answer.
		claim := s.answer(s.text[from:to]).Claim
		if to > from && (!aside || claim == None || claim == Unsolvable) {
			_ = s.add(from, to, aside) // a label may introduce any words
		}
	}
}

func (s *search[T]) addHedged(start int) {
	for _, c := range s.clauses(start, len(s.text)) {
		if c.hedged {
			s.addAside(c.from, c.to)
		}
	}
}

// addDenials adds the sentences that say there is no solution.
func (s *search[T]) addDenials() {
	for _, c := range s.clauses(0, len(s.text)) {
		if noSolution().MatchString(s.text[c.from:c.to]) {
			s.addAside(c.from, c.to)
		}
	}
}
