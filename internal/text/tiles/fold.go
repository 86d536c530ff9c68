package tiles

import "github.com/slide/slide/internal/text/lines"

func fold(s string) string       { return lines.Fold(s) }
func decodeLine(b []byte) string { return lines.Decode(string(b)) }
