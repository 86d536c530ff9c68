package cli

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// subjects has what each command is tried on. A ~ stands for a space.
var subjects = map[string]string{
	"solve": "3~2~7/4~0~6/1~5~8", "check": "3~2~7/4~0~6/1~5~8", "draw": "3~2~7/4~0~6/1~5~8", "verify": "1~2~3/0~5~6/4~7~8 ULRLL",
	"compare": "3~2~7/4~0~6/1~5~8 --algorithm astar", "scramble": "3x3 --seed 1", "census": "3x2",
	"blocks solve": "AAB/C../... --goal A~2~1", "blocks census": "AAB/C../... --goal A~2~1",
	"blocks draw":   "AAB/C../... --goal A~2~1",
	"blocks verify": "AAB/C../... A:RDD --goal A~2~1", "blocks check": "AAB/C../... --goal A~2~1",
	"blocks generate": "--moves 4 --seed 1", "tables list": "",
}

// uses has, for each flag, a use that must show in the output, after any other flags that it needs. An entry
// for one command comes before the general one.
var uses = map[string]string{
	"goal": "--goal first", "size": "--size 4x4", "input": "--input pair", "gap": "--gap 8", "metric": "--metric multi",
	"moves": "--moves gap", "method": "--method beginner", "all": "--all", "count-solutions": "--count-solutions",
	"from": "--from U", "best-moves": "--best-moves", "key": "--key key.txt",
	"image": "--image none.png", "reference": "--reference none.png",
	"algorithm": "--algorithm dfs", "heuristic": "--algorithm greedy | --heuristic misplaced", "weight": "--weight 9",
	"convention": "--algorithm dfs | --convention korf", "order": "--algorithm dfs | --order RLDU",
	"ties": "--algorithm greedy --heuristic misplaced | --ties lifo", "search": "--algorithm dfs | --search no-cycles --time 50ms",
	"mark": "--algorithm dfs | --mark removal", "summary": "--summary", "depth": "--depth 3",
	"count": "--count 2", "seed": "--seed 2", "walk": "--walk 3", "distance": "--distance 3", "unsolvable": "--unsolvable",
	"unique": "--distance 2 --count 4 | --unique", "exclude": "--distance 1 --count 4 | --exclude near.txt",
	"cell": "--cell 50", "pace": "--pace 1s", "dark": "--dark", "labels": "--labels",
	"font": "--font none.ttf", "show": "--show steps",
	"along": "--along A", "rules": "--rules rush-hour", "gates": "--gates A",
	"goal-means": "--goal C~0~2 | --goal-means any-like-piece", "walls": "--walls 1", "pieces": "--pieces 9",

	"iterations": "--iterations", "estimate": "--estimate", "check metric": "--estimate | --metric multi",
	"census goal": "--goal 1~0~2/3~4~5", "verify optimal": "--optimal", "scramble metric": "--distance 6 | --metric multi",
	"scramble all": "--distance 2 | --all",
	"blocks goal":  "--goal A~1~0", "blocks metric": "--metric step", "blocks from": "--from B:D",
	"blocks solve moves":    "--goal A~0~1 | --moves signed",
	"blocks draw along":     "--show steps | --along A",
	"blocks generate moves": "--moves 5", "blocks generate rules": "--rules klotski", "blocks generate size": "--size 5x5",
	"blocks generate exclude": "--exclude level.txt", "usual-shapes": "--usual-shapes",
}

// Limits hold without showing, the files that are written have tests of their own, and so do the details of
// counting nodes, which only some formats have.
var unseen = []string{
	"help", "quiet", "format", "time", "threads", "memory", "effort", "optimal", "anytime",
	"output", "checkpoint", "trace", "counting", "goal-test",
}

var timings = regexp.MustCompile(`[\d.]+ [µm]?s\b|\d+\.\d{6}| +`)

// Each flag, in each format, changes the output or is refused.
func TestNoFlagIsIgnored(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"key.txt": "1 2/0 3", "near.txt": "1 2 3/4 5 6/7 0 8", "level.txt": "....../....../.AAB.C/...B.C/...B../..DD..",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := func(t *testing.T, words ...string) (output string, refused bool) {
		t.Helper()
		args := strings.Fields(strings.Join(words, " "))
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "~", " ")
		}
		cmd := exec.CommandContext(t.Context(), "slide", args...)
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "SLIDE_CACHE="+folder)
		out, err := cmd.Output()
		exit, failed := errors.AsType[*exec.ExitError](err)
		return timings.ReplaceAllString(string(out), ""), failed && exit.ExitCode() == 2
	}
	for name, cmd := range commandsWithFormats(Slide().Commands()) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			choices, _ := pflag.UnquoteUsage(cmd.Flag("format"))
			for _, format := range slices.DeleteFunc(strings.Split(choices, "|"), func(format string) bool { return format == "auto" }) {
				base := []string{name, subjects[name], "--format", format}
				plain, refused := run(t, base...)
				if refused {
					t.Fatalf("%s is refused", base)
				}
				cmd.Flags().VisitAll(func(flag *pflag.Flag) {
					use, before := useOf(t, name, flag.Name), plain
					if needed, own, ok := strings.Cut(use, "|"); ok {
						before, _ = run(t, append(base, needed)...)
						use = needed + own
					}
					if use == "" {
						return
					}
					if after, refused := run(t, append(base, use)...); after == before && !refused {
						t.Errorf("%s ignores %s", base, use)
					}
				})
			}
		})
	}
}

func useOf(t *testing.T, command, flag string) string {
	t.Helper()
	group, _, _ := strings.Cut(command, " ")
	for _, key := range []string{command + " " + flag, group + " " + flag, flag} {
		if use, ok := uses[key]; ok {
			return use
		}
	}
	if !slices.Contains(unseen, flag) {
		t.Errorf("%s --%s has no use to try", command, flag)
	}
	return ""
}

func commandsWithFormats(parent *cobra.Command) map[string]*cobra.Command {
	all := map[string]*cobra.Command{}
	for _, cmd := range parent.Commands() {
		if cmd.Flag("format") != nil && cmd.Name() != "bench" { // whose output is all timings
			all[strings.TrimPrefix(cmd.CommandPath(), "slide ")] = cmd
		}
		maps.Copy(all, commandsWithFormats(cmd))
	}
	return all
}
