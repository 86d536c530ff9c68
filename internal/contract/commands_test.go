package contract

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/slide/slide/internal/cli"
)

// commands returns a command and all those under it.
func commands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		all = append(all, commands(child)...)
	}
	return all
}

// statedDefault finds the default of a flag that is empty until it is given.
var statedDefault = regexp.MustCompile(`\(default ([^)]*)\)`)

func TestCommands(t *testing.T) {
	var facts []string
	for _, cmd := range commands(cli.Slide().Commands()) {
		facts = append(facts, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			name, value := cmd.CommandPath()+" --"+f.Name, fmt.Sprintf("%q", f.DefValue)
			if stated := statedDefault.FindStringSubmatch(f.Usage); stated != nil {
				value = stated[1]
			}
			facts = append(facts, name+" default "+value)
			if f.Shorthand != "" {
				facts = append(facts, name+" is also -"+f.Shorthand)
			}
			if complete, ok := cmd.GetFlagCompletionFunc(f.Name); ok {
				choices, _ := complete(cmd, nil, "")
				for _, choice := range choices {
					facts = append(facts, name+" takes "+choice)
				}
			}
		})
	}
	checkRecord(t, "commands.txt", facts)
}

// unfit matches the examples that need a file of the user's, a terminal or a port, or
// that take more than a moment.
var unfit = regexp.MustCompile(`\.(txt|csv|jpg)|screenshot| (play|serve|site|bench|tables build)\b|--count 1000|--moves 25`)

func TestHelpExamples(t *testing.T) {
	for _, cmd := range commands(cli.Slide().Commands()) {
		for line := range strings.Lines(cmd.Example) {
			line = strings.TrimSpace(line)
			if unfit.MatchString(line) {
				continue
			}
			t.Run(cmd.Name(), func(t *testing.T) {
				t.Parallel()
				want := 0
				switch cmd.CommandPath() {
				case "slide check": // it shows an unsolvable board
					want = 1
				case "slide compare": // some of its searches take all the time they are given
					line += " --time 20ms"
				}
				if shown, exit := pipeline(t, line); exit != want {
					t.Errorf("%s exits %d, want %d:\n%s", line, exit, want, shown)
				}
			})
		}
	}
}
