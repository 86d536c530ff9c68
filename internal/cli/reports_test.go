package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/slide/slide/internal/testenv"
)

// Files in other programs' forms give their answer or, where that is allowed, are refused.
func TestFormsOfOtherPrograms(t *testing.T) {
	for _, folder := range []string{"reports", "forms"} {
		checkForms(t, folder)
	}
}

func checkForms(t *testing.T, folder string) {
	t.Helper()
	argument := regexp.MustCompile(`"[^"]*"|\S+`)
	for _, row := range testenv.Rows(t, folder+"/answers.tsv") {
		var args []string
		for _, arg := range argument.FindAllString(row["command"], -1) {
			args = append(args, strings.ReplaceAll(strings.Trim(arg, `"`), "{}", testenv.Data(t, folder+"/"+row["file"])))
		}
		cmd := exec.CommandContext(t.Context(), "slide", append(args, "--format", "json")...)
		cmd.Env = append(os.Environ(), "SLIDE_CACHE="+t.TempDir())
		out, err := cmd.Output()
		var answers []string
		for line := range strings.Lines(string(out)) {
			var record struct {
				Error             string
				Length            int
				Solvable, Correct *bool
			}
			switch err := json.Unmarshal([]byte(line), &record); {
			case err != nil:
				t.Fatal(err)
			case record.Error != "":
			case record.Correct != nil && !*record.Correct:
				answers = append(answers, "wrong")
			case !*record.Solvable:
				answers = append(answers, "unsolvable")
			default:
				answers = append(answers, fmt.Sprint(record.Length))
			}
		}
		exit, failed := errors.AsType[*exec.ExitError](err)
		refused := failed && exit.ExitCode() == 2
		if got := strings.Join(answers, ","); refused && (got != "" || row["need"] == "read") || !refused && got != row["answer"] {
			t.Errorf("%s: got %q (%v), want %s", row["file"], got, err, row["answer"])
		}
	}
}
