package web

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/http"
	"path"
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
// the user chooses have blob: addresses.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// mediaTypes has the type of each extension. The system is not asked, since some call JavaScript plain text.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
	".json": "application/json",
}

// handleFiles routes the page's files and the API's description.
func (s *Server) handleFiles() {
	s.handle(http.MethodGet, "/{$}", file("page/index.html"))
	s.handle(http.MethodGet, apiPath+"openapi.json", file("openapi.json"))
	entries, _ := files.ReadDir("page") // it is embedded
	for _, entry := range entries {
		s.handle(http.MethodGet, "/"+entry.Name(), file("page/"+entry.Name()))
	}
}

func file(name string) http.HandlerFunc {
	content, _ := files.ReadFile(name) // it is embedded
	return func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Type", mediaTypes[path.Ext(name)])
		h.Set("Content-Security-Policy", policy)
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")
		h.Set("ETag", fmt.Sprintf(`"%08x"`, crc32.ChecksumIEEE(content)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}
