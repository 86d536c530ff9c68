package moves

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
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
	// The JSON that slide solve writes may be far longer than maxProse, so its moves are taken out first.
	var record struct{ Moves json.RawMessage }
	isRecord := strings.HasPrefix(text, "{") && json.Unmarshal([]byte(text), &record) == nil
	if isRecord && (len(text) > maxProse || !rivalMember().MatchString(text)) {
		text = cmp.Or(string(record.Moves), text)
	}
	whole := r.answer(text)
	value, err := r.Read(whole)
	if err == nil && whole.Text == "" && whole.Claim == None && strings.Trim(text, " \t\n`") != "" && text != withoutComments(text) {
		err = lines.Errorf("the answer is all comment; write the moves without # or //")
	}
	if err == nil || len(text) > maxProse {
		return value, err
	}
	s := search[T]{Reader: r, text: headings().ReplaceAllString(thoughts().ReplaceAllString(text, ""), "\n$1 $2\n")}
	found, fault := s.run()
	isSentence := strings.Count(head(whole.Text), " ") > 2 && sentenceEnd().MatchString(tail(text))
	if len(found) == 0 && isSentence && whole.directions() == "" {
		err = lines.Errorf(`no answer is marked in these words; write the moves alone, or after "Answer:", or write "unsolvable"`)
	}
	if fault != nil || len(found) == 0 {
		return value, cmp.Or(fault, err)
	}
	// A length may be stated beside the moves.
	if slices.ContainsFunc(found, func(c candidate[T]) bool { return !c.isLength() }) {
		found = slices.DeleteFunc(found, candidate[T].isLength)
	}
	for _, c := range found[1:] {
		if !r.Same(found[0].value, c.value) {
			return value, lines.Errorf("the text gives two different answers, %s and %s; keep one",
				lines.Show(found[0].shown), lines.Show(c.shown))
		}
	}
	return found[0].value, nil
}

var sentenceEnd = lines.Pattern(`\pL[.!?]\s*$`)

// rivalMember matches a member of a JSON object that may hold another answer than its "moves".
var rivalMember = lines.Pattern(`(?is)(?:answer|solution|path|actions)"\s*:|"moves"\s*:.*"moves"\s*:`)

// The ways to mark an answer. Where a mark encloses the answer, as **ULL** does, the pattern captures it in a
// group. Where a mark introduces it, as "Answer:" does, the answer is what follows the match.
var (
	thoughts = lines.Pattern(`(?is)<think(?:ing)?>.*?</think(?:ing)?>`)
	headings = lines.Pattern(`(?m)^ *#(#*) (.*)$`)

	tagged = lines.Pattern(`(?is)<(?:final_?)?(?:answer|solution|moves)>([^<]*|[<>^v\s]*)</\w+>|` +
		`\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}`)
	declared = lines.Pattern(`(?im)\b(?:answer|solution)(?: #?\w| ?\([^()\n]*\))?[*" ]*(?:(?:is|would be|should be)\b[*: ]*|[:=])|` +
		`^[#* ]*(?:final )?answer[* ]*$|^### `)

	stressed = lines.Pattern("(?s)```[a-z]*\n(.*?)```|\\*\\*([^*\n]+)\\*\\*|`([^`\n]+)`")
	labelled = lines.Pattern(`(?i)(?:\b|_)(?:moves|path|sequence|actions|steps|directions|plan|result|solution|answer|blank|gap)` +
		`(?:[a-z_ *"')]{0,40}[:=]| (?:is|are)\b)`)

	paragraph = lines.Pattern(`(?m)((?:^.*\S.*\n?)+)`)
	sentence  = lines.Pattern(`[^.!?\n]+`)
	afterword = lines.Pattern(`(?im)\n\n|,? (?:which|because|since|so)\b|, an? \pL\pL| \(\pL+ [\pL' ]+\)\.?$|, *"\w+":`)
	gapNote   = lines.Pattern(`(?i)^[*$ ]*\([\pL ]*\b` + gapWord + `\b`)
	gapMoves  = lines.Pattern(`(?i)\b(?:mov\w+|directions?|slid\w+) (?:of |for )?the ` + gapWord + `|\b` +
		gapWord + `(?:'s)?(?: \w+)? (?:mov|direction|path)`)
)

// A candidate is a part of a text that reads as an answer.
type candidate[T any] struct {
	Answer
	from, to int // its offsets in the text
	value    T
	shown    string
}

// maxCandidates bounds the work, since each new part is compared with all those found.
const maxCandidates = 256

func (c candidate[T]) isLength() bool { return c.Claim == Number || c.Claim == Length }

// A search collects the candidates of a text.
type search[T any] struct {
	Reader[T]
	text   string
	found  []candidate[T]
	unread [][2]int // the parts that are meant for an answer but cannot be read
}

// run returns the parts that the text calls its answer, or failing those, the parts that it sets apart. To these
// it adds any other moves that stand beside or after them. Moves before them are only reasoning, and are ignored.
func (s *search[T]) run() ([]candidate[T], error) {
	for _, m := range tagged().FindAllStringSubmatchIndex(s.text, -1) {
		from, to := group(m)
		if err := s.add(from, to, false); err != nil {
			return nil, err
		}
	}
	s.addIntroduced(declared(), false)
	if len(s.found) == 0 {
		s.addEnclosed(paragraph())
		s.addIntroduced(labelled(), true)
		s.addEnclosed(stressed())
		s.addDenials(0)
	}
	if len(s.found) == 0 {
		return nil, nil
	}
	first := slices.MinFunc(s.found, func(a, b candidate[T]) int { return cmp.Compare(a.from, b.from) })
	s.addDenials(first.to)
	s.addRivals(first)
	if len(s.found) >= maxCandidates {
		return nil, lines.Errorf("the text offers hundreds of answers; keep one")
	}
	for _, part := range s.unread {
		if !s.overlaps(part[0], part[1]) {
			return nil, lines.Errorf("the text gives two different answers, and %s cannot be read; keep one",
				lines.Show(s.text[part[0]:part[1]]))
		}
	}
	return s.found, nil
}

func (s *search[T]) overlaps(from, to int) bool {
	return slices.ContainsFunc(s.found, func(c candidate[T]) bool { return c.from < to && from < c.to })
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
	slip     = lines.Pattern(`^[UDLR]+[A-Z\d?][UDLR]*$`)
	negated  = lines.Pattern(`(?i)(?:\bnot|n't)(?: be)?[ *` + "`" + `]*$`)
	disowned = lines.Pattern(`(?i)^[ *` + "`" + `]*(?:(?:is|was) (?:wrong|incorrect)|fails|does(?: not|n't) work)`)
)

// add keeps the text between two offsets as a candidate, if it reads as an answer. aside says that the part is only
// set apart, and not called the answer. Such a part is passed over if it is empty, already found, or denied.
func (s *search[T]) add(from, to int, aside bool) (err error) {
	if len(s.found) >= maxCandidates {
		return nil
	}
	c := candidate[T]{Answer: s.answer(s.text[from:to]), shown: strings.TrimSpace(s.text[from:to]), from: from, to: to}
	leadIn := Answer{Text: s.text[s.sentenceStart(from):from]}
	afterwards := head(s.text[to:])
	if aside && (c.isEmpty() || s.overlaps(from, to) || negated().MatchString(leadIn.Text) || disowned().MatchString(afterwards)) {
		return nil
	}
	c.Aside = aside
	c.Gap = c.Gap || gapMoves().MatchString(leadIn.Text) && !leadIn.spellsDirections() || gapNote().MatchString(afterwards)
	if aside && c.Claim == Number { // such as "**6** moves"
		c.Claim = Length
	}
	c.value, err = s.Read(c.Answer)
	if err == nil {
		s.found = append(s.found, c)
	} else if slip().MatchString(c.Text) {
		s.unread = append(s.unread, [2]int{from, to})
	}
	return err
}

// isEmpty reports whether an answer has only punctuation, and claims nothing.
func (a Answer) isEmpty() bool { return a.Claim == None && strings.TrimFunc(a.Text, separates) == "" }

// addEnclosed adds each part of the text that a mark, such as a pair of backticks, encloses.
func (s *search[T]) addEnclosed(mark *regexp.Regexp) {
	for _, m := range mark.FindAllStringSubmatchIndex(s.text, -1) {
		from, to := group(m)
		_ = s.add(from, to, true) // most such parts are no answer, which is no error
	}
}

var (
	answerLabel   = lines.Pattern(`(?i)^answer.*[:=]$`)
	closingRemark = lines.Pattern(`\n\S+ \S+ .*[.!]\s*$`)
	firstSentence = lines.Pattern(`^(?:\d+\. \pL+ \d)?[^.!?\n]*`)
)

// addIntroduced adds what follows each label: its paragraph, or that without a closing remark, or its first sentence.
func (s *search[T]) addIntroduced(label *regexp.Regexp, aside bool) {
	const shortRemark = 40 // longer words may be reasoning that leads up to the next label
	labels := append(label.FindAllStringIndex(s.text, -1), []int{len(s.text)})
	for i, m := range labels[:len(labels)-1] {
		rest := strings.TrimLeft(s.text[m[1]:labels[i+1][0]], "*: \n")
		from, whole := labels[i+1][0]-len(rest), len(rest)
		if end := afterword().FindStringIndex(rest); end != nil {
			rest = rest[:end[0]]
		}
		read := false
		for _, part := range []string{rest, closingRemark().ReplaceAllString(rest, ""), firstSentence().FindString(rest)} {
			// A number after a label such as "cost of path:" is never the answer. If it were, it would hide
			// moves beside it that cannot be read.
			a := s.answer(part)
			eligible := !a.isEmpty() && (!aside || a.Claim == None || a.Claim == Unsolvable)
			read = read || eligible && s.add(from, from+len(part), aside) == nil
		}
		if !read && hasLetter(rest) && answerLabel().MatchString(s.text[m[0]:m[1]]) && (i+2 == len(labels) || whole < shortRemark) {
			s.unread = append(s.unread, [2]int{from, from + whole})
		}
	}
}

// addDenials adds the sentences past start that say there is no solution.
func (s *search[T]) addDenials(start int) {
	for _, m := range sentence().FindAllStringIndex(s.text[start:], -1) {
		if noSolution().MatchString(s.text[start+m[0] : start+m[1]]) {
			_ = s.add(start+m[0], start+m[1], true) // a sentence that cannot be read is no error
		}
	}
}

// addRivals adds each run of two or more moves in the sentence of the first answer, or after it. Words such as
// "up, left" that only spell out a part of that answer are an explanation, and are not added.
func (s *search[T]) addRivals(first candidate[T]) {
	start, known := s.sentenceStart(first.from), first.directions()
	from, to := -1, 0
	end := func() {
		if from >= 0 {
			run := Answer{Text: s.text[from:to], names: s.Names}
			if d := run.directions(); len(d) > 1 && (!run.spellsDirections() || !strings.Contains(known, d)) {
				_ = s.add(from, to, true) // a run that turns out to be no moves is no error
			}
		}
		from = -1
	}
	for w := range (Answer{Text: s.text[start:], names: s.Names}).words(s.fillers()) {
		at := start + w.at
		isLetters := countLetters(w.text) > 0 && w.text == strings.ToUpper(w.text)
		isMove := isLetters || wordDirection(w.text) != NoDir || w.text[0] == '+' || w.text[0] == '-'
		switch {
		case !isMove && !s.Has(w.text) && !phrase.IsNumber(w.text), s.overlaps(at, at+1):
			end()
			continue
		case from < 0:
			from = at
		}
		if isMove {
			to = at + len(w.text)
		}
		to = max(to, from)
	}
	end()
}
