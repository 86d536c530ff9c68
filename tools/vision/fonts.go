package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/slide/slide/internal/vision/mockup"
)

var (
	fontFile = regexp.MustCompile(`\.(ttf|otf|ttc)$`)
	// illegible matches the faces whose digits are ornaments, or too faint to see when small.
	illegible = regexp.MustCompile(`D050000L|Weather|Initials|LinBiolinum_K|LinLibertine_I|Balker|progenisis|MarkedFool|` +
		`flatline|Hairline|Thin|OCRB[EFX]|oraeorae`)
	italic = regexp.MustCompile(`(?i)italic|oblique|it\.`)
	// symbolPackages have icons or Chinese characters.
	symbolPackages = []string{"fonts-symbola", "fonts-wqy-microhei", "fonts-arphic-gkai00mp"}
)

// loadFonts gives an artist the fonts in a folder, where each package is unpacked under its own name.
func loadFonts(artist *mockup.Artist, folder string) error {
	packages, err := filepath.Glob(filepath.Join(folder, "fonts-*"))
	if err != nil {
		return err
	}
	for _, root := range packages {
		family, err := loadFamily(root)
		if err != nil {
			return err
		}
		if len(family) > 0 {
			artist.Families = append(artist.Families, family)
		}
		if slices.Contains(symbolPackages, filepath.Base(root)) {
			artist.Symbols = append(artist.Symbols, family...)
		}
	}
	if len(artist.Symbols) == 0 {
		return fmt.Errorf("%s lacks the fonts; run tools/vision/train.sh", folder)
	}
	return nil
}

// loadFamily returns the faces under a folder, less those that have no digits or cannot be parsed. Upright ones
// are commoner on screens, so they are listed four times.
func loadFamily(root string) (family []*mockup.Font, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !fontFile.MatchString(path) || illegible.MatchString(path) {
			return err
		}
		file, err := os.ReadFile(path)
		face, unusable := mockup.NewFont(file)
		switch {
		case unusable != nil:
		case italic.MatchString(entry.Name()):
			family = append(family, face)
		default:
			family = append(family, face, face, face, face)
		}
		return err
	})
	return family, err
}
