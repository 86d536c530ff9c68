package licences

import (
	"strings"
	"testing"
)

func TestGatherHasWhatIsLinkedOrEmbedded(t *testing.T) {
	text, err := Gather(".", []string{"linux/amd64", "windows/amd64"}, "../../cmd/slide")
	if err != nil {
		t.Fatal(err)
	}
	const onlyOnWindows, onlyInTests = "inconshreveable/mousetrap/LICENSE", "chromedp"
	for _, want := range []string{
		"Go and its standard library", "Bigelow & Holmes", "slide/slide/LICENSE",
		"spf13/cobra/LICENSE.txt", "Apache License", onlyOnWindows,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s is missing", want)
		}
	}
	if strings.Contains(string(text), onlyInTests) {
		t.Errorf("%s is there, but is not shipped", onlyInTests)
	}
}
