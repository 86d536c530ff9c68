package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// outputFlags name a file that a command writes, and inputFlags one that it may read.
var (
	outputFlags = []struct {
		name     string
		suffixes []string // added to the name, these give every file that the command writes
	}{{"output", []string{""}}, {"trace", []string{""}}, {"checkpoint", []string{"", ".partial", ".lock"}}}
	inputFlags = []string{"goal", "image", "reference", "font", "from"}
)

// refuseClash returns an error if a command would write over a file that it reads, by
// whatever name.
func refuseClash(cmd *cobra.Command, args []string) error {
	for _, flag := range outputFlags {
		path := given(cmd, flag.name)
		if path == "" || path == "-" {
			continue
		}
		for _, suffix := range flag.suffixes {
			if input := inputAt(path+suffix, cmd, args); input != "" {
				return fmt.Errorf("writing to %s would replace %s; give --%s another name", path, input, flag.name)
			}
		}
	}
	return nil
}

// inputAt says which of a command's inputs is the same file as a path, or returns "" if none is.
func inputAt(path string, cmd *cobra.Command, args []string) string {
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return ""
	}
	same := func(input os.FileInfo, err error) bool { return err == nil && os.SameFile(input, output) }
	for _, arg := range args {
		if same(os.Stat(arg)) {
			return "the input " + arg
		}
	}
	for _, flag := range inputFlags {
		if same(os.Stat(given(cmd, flag))) {
			return "the file of --" + flag
		}
	}
	if same(os.Stdin.Stat()) {
		return "the file on standard input"
	}
	return ""
}

// given returns the value that the user gave a flag, or "".
func given(cmd *cobra.Command, flag string) string {
	if !cmd.Flags().Changed(flag) {
		return ""
	}
	return cmd.Flag(flag).Value.String()
}
