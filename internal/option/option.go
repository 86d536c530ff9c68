// Package option lets an error name an option, and each front end word that name as its users know
// it.
//
// A format names an option in braces, as the library spells it, with any value after a space:
//
//	option.Errorf("give {WithSize %dx%d}", 3, 2)
//
// The error says "give WithSize(3, 2)". [Flags] words it "give --size 3x2", and [Fields]
// "give size 3x2". Only formats and [Text] are searched for names, so a user's input is quoted as it
// was written.
package option

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Wording is a way to name options.
type Wording int

// The wordings.
const (
	library Wording = iota
	Flags           // names an option as a flag of the command
	Fields          // names an option as a field of an API request
)

// Text is an argument of Errorf that may itself name options. It must hold no input.
type Text string

// Errorf is fmt.Errorf for a format that may name options. It keeps its arguments, which must not
// change afterwards, and wraps at most one error.
func Errorf(format string, args ...any) error {
	if false {
		_ = fmt.Errorf(format, args...) // never runs, but makes go vet check the formats of the callers
	}
	return &message{format, args}
}

type message struct {
	format string
	args   []any
}

func (m *message) Error() string { return library.Of(m) }

func (m *message) Unwrap() error { return errors.Unwrap(fmt.Errorf(m.format, m.args...)) }

// Of returns the text of any error, with the options that it names in this wording.
func (w Wording) Of(err error) string {
	var causes []error
	switch err := err.(type) { //nolint:errorlint // each link of the chain is worded in turn
	case *message:
		return fmt.Errorf(w.expand(err.format), w.Args(err.args)...).Error()
	case interface{ Unwrap() error }:
		causes = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		causes = err.Unwrap()
	}
	// Any other wrapper is taken to quote each cause in full, so each is reworded where it stands in the text.
	text := err.Error()
	for _, cause := range causes {
		if cause != nil {
			text = strings.Replace(text, cause.Error(), w.Of(cause), 1)
		}
	}
	return text
}

// Args returns the arguments of a format, with each error and Text in this wording.
func (w Wording) Args(args []any) []any {
	worded := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			worded[i] = errors.New(w.Of(arg))
		case Text:
			worded[i] = w.expand(string(arg))
		default:
			worded[i] = arg
		}
	}
	return worded
}

var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(With|Reading\.)(\w+) ?([^}]*)\}`) })

// expand replaces each option in a format by its name in this wording. A value such as %d is left for fmt.
func (w Wording) expand(format string) string {
	return reference().ReplaceAllStringFunc(format, func(found string) string {
		parts := reference().FindStringSubmatch(found)
		prefix, name, value := parts[1], parts[2], parts[3]
		if w == library {
			return inGo(prefix, name, value)
		}
		return strings.TrimSpace(w.nameOf(name) + " " + value)
	})
}

// nameOf returns the flag or the field for an option.
func (w Wording) nameOf(option string) string {
	flag, field := strings.ToLower(option), strings.ToLower(option)
	switch option {
	case "Spelling":
		flag, field = "moves", "read_as"
	case "GoalMeans":
		flag, field = "goal-means", "goal_means"
	}
	if w == Flags {
		return "--" + flag
	}
	return field
}

// inGo writes an option as a program would give it.
func inGo(prefix, name, value string) string {
	switch {
	case value == "":
		return prefix + name
	case name == "Size":
		value = strings.Replace(value, "x", ", ", 1)
	case value[0] != '"' && value[0] != '%':
		value = `"` + value + `"`
	}
	if prefix == "With" {
		return prefix + name + "(" + value + ")"
	}
	return "Reading{" + name + ": " + value + "}"
}
