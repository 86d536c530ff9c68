//go:build release

package site

import "embed"

// built is the JavaScript package's folder lib, which the release's build fills and copies first.
//
//go:embed built
var built embed.FS

// library returns the files of the JavaScript package.
func library() (map[string][]byte, error) { return readAll(built, "built") }
