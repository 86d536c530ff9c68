package contract

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	code     = regexp.MustCompile("(?ms)^```.*?^```$")
	span     = regexp.MustCompile("`[^`]*`")
	link     = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unspoken = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the names that GitHub gives to a page's headings.
func anchors(text string) (names []string) {
	for _, m := range heading.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
		names = append(names, strings.ReplaceAll(unspoken.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return names
}

func TestLinks(t *testing.T) {
	docs, err := fs.Glob(os.DirFS(root), "docs/*.md")
	if err != nil || len(docs) == 0 {
		t.Fatalf("docs has no pages (%v)", err)
	}
	for _, page := range docs {
		if !strings.Contains(read(t, "README.md"), "]("+page+") |") {
			t.Errorf("the README's table lacks %s", page)
		}
	}
	for _, page := range append(docs, "README.md", "CONTRIBUTING.md", "python/README.md", "js/README.md") {
		prose := span.ReplaceAllString(code.ReplaceAllString(read(t, page), ""), "")
		for _, m := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(m[1], "://") {
				continue
			}
			target := page
			file, anchor, _ := strings.Cut(m[1], "#")
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s links to %s, but %s has no such heading", page, m[1], target)
			}
		}
	}
}
