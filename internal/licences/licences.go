// Package licences gathers the licences of all that some programs link or embed, for shipping with them.
// It asks the go command, so it needs the source.
package licences

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-._](md|txt|mit|apache|bsd))?$`)

// Gather returns the licences of some main packages, as built for any of some platforms, such as linux/amd64.
// The folder is one of their module's.
func Gather(dir string, platforms []string, packages ...string) ([]byte, error) {
	files := map[string]string{} // the path of each licence file, by its title
	for _, platform := range platforms {
		system, processor, _ := strings.Cut(platform, "/")
		const format = "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}"
		list := exec.Command("go", append([]string{"list", "-deps", "-f", format}, packages...)...)
		list.Dir = dir
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"), os.Stderr
		listed, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		for line := range strings.Lines(string(listed)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			if err := find(files, fields[0], fields[1], fields[2]); err != nil {
				return nil, err
			}
		}
	}
	return join(files)
}

// find adds the licences in a package's folder, and in those above it as far as its module's.
func find(files map[string]string, module, root, dir string) error {
	switch {
	case module == "golang.org/x/text": // it has Go's own licence, which some installations of Go leave out
		files["Go and its standard library"] = filepath.Join(root, "LICENSE")
	case filepath.Base(filepath.Dir(dir)) == "gofont":
		files["The Go fonts"] = filepath.Join(dir, "..", "ttfs", "README")
	}
	found := false
	for ; strings.HasPrefix(dir, root); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if path := filepath.Join(dir, e.Name()); licenceName.MatchString(e.Name()) {
				files[module+filepath.ToSlash(path[len(root):])], found = path, true
			}
		}
	}
	if !found {
		return fmt.Errorf("%s has no licence file, so it cannot be shipped", module)
	}
	return nil
}

// join concatenates the licence files. A text that several have in common is given once, under all their titles.
func join(files map[string]string) ([]byte, error) {
	var texts []string
	var errs []error
	titles := map[string][]string{}
	for _, title := range slices.Sorted(maps.Keys(files)) {
		file, err := os.ReadFile(files[title])
		text := string(bytes.TrimSpace(file))
		errs = append(errs, err)
		if titles[text] == nil {
			texts = append(texts, text)
		}
		titles[text] = append(titles[text], title)
	}
	var all []byte
	for _, text := range texts {
		all = fmt.Appendf(all, "%s\n%s\n%[1]s\n\n%[3]s\n\n", strings.Repeat("=", 80), strings.Join(titles[text], "\n"), text)
	}
	return all, errors.Join(errs...)
}
