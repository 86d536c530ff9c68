package service

import (
	"context"
	"errors"
	"fmt"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
)

// Cause is the kind of reason for which a request is refused.
type Cause int

// The causes.
const (
	BadInput   Cause = iota // the request or its puzzle cannot be read
	TooLarge                // it could never fit
	OutOfLimit              // time or memory ran out, and the route has no answer that says so
	Busy                    // other requests have the turns or the memory
	Cancelled               // its context ended
)

func (c Cause) String() string {
	return [...]string{"bad-input", "too-large", "out-of-limit", "busy", "cancelled"}[c]
}

// Refusal says why a request has no answer.
type Refusal struct {
	Cause Cause
	// Text names the cause and the way out.
	Text string
	// RetryAfter is the seconds after which a Busy service may have room.
	RetryAfter int
}

func (r *Refusal) Error() string { return r.Text }

func refuse(cause Cause, format string, args ...any) *Refusal {
	return &Refusal{Cause: cause, Text: fmt.Sprintf(format, args...)}
}

func busy(reason string, seconds int) *Refusal {
	return &Refusal{Busy, fmt.Sprintf("%s; try again in %s", reason, phrase.Count(seconds, "second")), seconds}
}

// refusalOf takes any error that it does not know for bad input.
func refusalOf(err error) *Refusal {
	if r, ok := errors.AsType[*Refusal](err); ok {
		return r
	}
	switch {
	case errors.Is(err, context.Canceled): // if it was the client that left, nobody reads this
		return refuse(Cancelled, "the server is shutting down; try again when it is back")
	case report.ExitCode(err) == report.ExitLimit:
		return &Refusal{Cause: OutOfLimit, Text: option.Fields.Of(err)}
	}
	return &Refusal{Cause: BadInput, Text: option.Fields.Of(err)}
}
