package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/slide/slide/internal/phrase"
)

// Width returns how many columns of a terminal some text takes.
func Width(s string) int { return ansi.StringWidth(s) }

// Time writes a duration to two or three figures.
func Time(d time.Duration) string {
	value, unit := d.Seconds(), " s"
	switch {
	case d >= 2*time.Minute:
		return d.Round(time.Second).String()
	case d < time.Millisecond:
		value, unit = value*1e6, " µs"
	case d < time.Second:
		value, unit = value*1e3, " ms"
	}
	decimals := 0
	if value < 10 {
		decimals = 1
	}
	return strconv.FormatFloat(value, 'f', decimals, 64) + unit
}

// Roughly writes a duration that is only a forecast.
func Roughly(d time.Duration) string {
	switch hours := d.Hours(); {
	case hours >= 48:
		return phrase.Number(twoFigures(int64(hours/24+0.5))) + " days"
	case hours >= 2:
		return fmt.Sprintf("%.0f h", hours)
	case d >= 2*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.0f s", max(1, d.Seconds()))
}

// sentence gives text a capital and a full stop.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	if c := text[0]; 'a' <= c && c <= 'z' {
		text = string(c-'a'+'A') + text[1:]
	}
	return text + "."
}

// wrap breaks text at spaces into lines of at most so many columns. ansi.Wordwrap would also
// break at hyphens, and so inside the name of a flag.
func wrap(text string, columns int) string {
	var b strings.Builder
	used := 0
	for word := range strings.FieldsSeq(text) {
		if used > 0 && used+1+Width(word) > columns {
			b.WriteByte('\n')
			used = 0
		} else if used > 0 {
			b.WriteByte(' ')
			used++
		}
		b.WriteString(word)
		used += Width(word)
	}
	return b.String()
}
