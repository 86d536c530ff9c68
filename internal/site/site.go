// Package site makes the page of package web into static files. Its solver is the JavaScript package, which runs the
// service as WebAssembly in a worker.
//
// All but the page's HTML and the service worker lie in a folder that is named after their contents. So no cache, of
// a browser or of a host, can mix the files of two versions.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// overlay has the files that the page gains, or has other versions of.
//
//go:embed overlay
var overlay embed.FS

const (
	index, serviceWorker = "index.html", "offline.js"
	// Only a browser that cannot unzip fetches the plain solver.
	zippedSolver, plainSolver = "solver.bin", "solver.wasm"
)

// used are the files of the JavaScript package that the site needs.
var used = []string{
	"pool.js", "connection.js", "errors.js", "signals.js", "bytes.js", "browser-worker.js", "host.js", "wasm_exec.js", zippedSolver,
}

// head has the policy that the server sends as a header, so far as a page can ask for it, and lets the workers start.
// On the home screen, a page is spared Safari's clearing of what idle sites have stored.
const head = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'; style-src 'self'; ` +
	`img-src 'self' blob:; worker-src 'self'; base-uri 'none'; form-action 'none'">
<meta name="apple-mobile-web-app-capable" content="yes">
<meta name="mobile-web-app-capable" content="yes">
`

// A manifest is what the service worker is told: the version, and the checksum of each file in its folder.
type manifest struct {
	Version string            `json:"version"`
	Sums    map[string]string `json:"sums"`
}

var versionName = regexp.MustCompile(`^slide-[0-9a-f]{16}$`)

// Write fills a folder, which must be new, empty or hold an earlier site. It leaves other files alone.
func Write(dir string, page fs.FS) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	earlier, _ := os.ReadFile(filepath.Join(dir, serviceWorker)) // a folder without it holds no site
	foreign := func(e fs.DirEntry) bool {
		return !strings.HasPrefix(e.Name(), ".") && !versionName.MatchString(e.Name())
	}
	if !bytes.Contains(earlier, []byte(zippedSolver)) && slices.ContainsFunc(entries, foreign) {
		return fmt.Errorf("%s holds other files, which the site might overwrite; give a new or empty folder", dir)
	}
	files, err := assemble(page)
	if err != nil {
		return err
	}
	return replace(dir, files)
}

// replace writes a site's files. The version before stays, since caches may give out its page for a while. Older ones go.
func replace(dir string, files map[string][]byte) error {
	earlier, _ := os.ReadFile(filepath.Join(dir, serviceWorker)) // there is none in a new folder
	// The version's folder is whole before any file names it, in case the site is being served.
	names := slices.Sorted(maps.Keys(files))
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(b, "/") - strings.Count(a, "/") })
	for _, name := range names {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, files[name], 0o666)); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		name := []byte(e.Name())
		if versionName.Match(name) && !bytes.Contains(earlier, name) && !bytes.Contains(files[serviceWorker], name) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, e.Name())))
		}
	}
	return err
}

func assemble(page fs.FS) (map[string][]byte, error) {
	lib, err := library()
	if err != nil {
		return nil, err
	}
	parts, pageErr := readAll(page, ".")
	own, overlayErr := readAll(overlay, "overlay")
	plain, unzipErr := unzipped(lib[zippedSolver])
	if err := errors.Join(pageErr, overlayErr, unzipErr); err != nil {
		return nil, err
	}
	maps.Copy(parts, own)
	for _, name := range used {
		parts["lib/"+name] = lib[name]
	}
	parts["lib/"+plainSolver] = plain

	whole := sha256.New()
	whole.Write([]byte(head))
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		whole.Write(parts[name])
	}
	m := manifest{Version: fmt.Sprintf("slide-%.8x", whole.Sum(nil)), Sums: map[string]string{}}
	html := regexp.MustCompile(`(src|href)="`).ReplaceAllString(string(parts[index]), "${0}"+m.Version+"/")
	html = strings.Replace(html, "<title>", head+"<title>", 1)
	files := map[string][]byte{index: []byte(html), "licences.txt": lib["licences.txt"]}
	for name, file := range parts {
		if name != index && name != serviceWorker {
			sum := sha256.Sum256(file)
			files[m.Version+"/"+name], m.Sums[name] = file, "sha256-"+base64.StdEncoding.EncodeToString(sum[:])
		}
	}
	filled, err := json.Marshal(m)
	files[serviceWorker] = bytes.Replace(parts[serviceWorker], []byte(`{ version: "", sums: {} }`), filled, 1)
	return files, err
}

func unzipped(file []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// readAll returns the files of a folder, by their names.
func readAll(from fs.FS, dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	entries, err := fs.ReadDir(from, dir)
	for i := 0; err == nil && i < len(entries); i++ {
		files[entries[i].Name()], err = fs.ReadFile(from, path.Join(dir, entries[i].Name()))
	}
	return files, err
}
