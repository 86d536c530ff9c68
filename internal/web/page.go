package web

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed page openapi.json
var files embed.FS

// Page returns the page's files.
func Page() fs.FS {
	page, _ := fs.Sub(files, "page") // the name is valid
	return page
}

// policy lets the page load only its own files, and no text become markup or script. Pictures that
// the user chooses are kept as data: addresses.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// mediaType does not ask the system, which on some machines calls JavaScript plain text.
func mediaType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return "application/json"
}

// handleFiles routes the page's files and the API's description.
func (s *Server) handleFiles() error {
	s.handle(http.MethodGet, "/{$}", file("page/index.html"))
	s.handle(http.MethodGet, apiPath+"openapi.json", file("openapi.json"))
	return fs.WalkDir(files, "page", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s.handle(http.MethodGet, strings.TrimPrefix(name, "page"), file(name))
		}
		return err
	})
}

func file(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		content, err := files.ReadFile(name)
		if err != nil {
			notFound(w, r)
			return
		}
		h := w.Header()
		h.Set("Content-Type", mediaType(name))
		h.Set("Content-Security-Policy", policy)
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")
		h.Set("ETag", fmt.Sprintf(`"%08x"`, crc32.ChecksumIEEE(content)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}
