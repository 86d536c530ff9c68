package lines

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold replaces the characters that word processors, East Asian keyboards and
// box drawing put in place of ASCII ones.
func Fold(s string) string {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || c < ' ' && c != '\t' && c != '\n' {
			return strings.Map(foldRune, s)
		}
	}
	return s
}

// foldRune returns the ASCII that r stands for, -1 if r is to be dropped, or r.
func foldRune(r rune) rune {
	switch r {
	case '\v', '\f':
		return ' '
	case '\x1a', '\u00ad', '\u200b', '\u2060', '\ufeff': // DOS end of file, and what has no width
		return -1
	case '‐', '‑', '‒', '–', '—', '―', '−':
		return '-'
	case '‘', '’', '‚':
		return '\''
	case '“', '”', '„', '«', '»':
		return '"'
	case '│', '┃', '║', '┆', '┇', '┊', '┋', '╎', '╏', '¦':
		return '|'
	case '、':
		return ','
	case '×':
		return 'x'
	case '【':
		return '['
	case '】':
		return ']'
	}
	switch {
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case '─' <= r && r <= '╿':
		return '-'
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}
