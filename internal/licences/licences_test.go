package licences

import (
	"debug/buildinfo"
	"os"
	"runtime"
	"strings"
	"testing"

	_ "github.com/slide/slide/picture" // for the linker to list its modules
)

func TestGatherHasAllThatIsLinked(t *testing.T) {
	text, err := Gather([]string{runtime.GOOS + "/" + runtime.GOARCH}, "../../picture")
	if err != nil {
		t.Fatal(err)
	}
	self, _ := os.Executable()
	linked, err := buildinfo.ReadFile(self)
	if err != nil || len(linked.Deps) < 3 {
		t.Fatalf("the linker lists %v: %v", linked, err)
	}
	wanted := []string{"Go and its standard library", "Bigelow & Holmes", "slide/slide/LICENSE"}
	for _, module := range linked.Deps {
		wanted = append(wanted, module.Path+"/")
	}
	for _, want := range wanted {
		if !strings.Contains(string(text), want) {
			t.Errorf("there is no licence for %s", want)
		}
	}
}
