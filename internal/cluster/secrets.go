package cluster

// A mistyped command line may have a secret anywhere in it, and errors end up in logs. So the
// errors that would quote it are replaced by ones that use only this program's own words.

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// keepSecrets replaces the errors in which cobra quotes the command line.
func keepSecrets(root *cobra.Command) {
	root.SetFlagErrorFunc(flagError)
	root.Args, root.SuggestionsMinimumDistance = noCommand, 2
	root.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() } // cobra calls Args only if there is a RunE
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"}) // cannot fail, since that command was just added
	for _, shell := range completion.Commands() {
		shell.Args = noArguments
	}
}

func noCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("there is no such command; did you mean %s?", near[0])
	}
	return errors.New("there is no such command; use solve, work or status, and name a server with --nats URL")
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no arguments; name the server with --nats URL", cmd.CommandPath())
	}
	return nil
}

func flagError(cmd *cobra.Command, err error) error {
	if !cmd.HasParent() && cmd.Flags().NArg() > 0 { // the flag may belong to the command that was meant
		return noCommand(cmd, cmd.Flags().Args())
	}
	cause := "a flag is not known"
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		cause = "--" + missing.GetFlag().Name + " needs a value"
	} else if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause = "--" + invalid.GetFlag().Name + " cannot have that value"
	} else if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		cause += nearFlag(cmd, unknown)
	}
	return fmt.Errorf("%s; see %q", cause, cmd.CommandPath()+" --help")
}

// nearFlag suggests a flag whose name is a prefix of an unknown one, or has it as a prefix.
func nearFlag(cmd *cobra.Command, unknown *pflag.NotExistError) (hint string) {
	written := unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" { // the flag was written with one dash
		written = letters
	}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if strings.HasPrefix(written, f.Name) || hint == "" && strings.HasPrefix(f.Name, written) {
			hint = " (did you mean --" + f.Name + "?)"
		}
	})
	return hint
}

// credentials matches text that is no board, but may hold a secret.
var credentials = regexp.MustCompile(`^\s*[^\s{\[]*(` + strings.Join([]string{
	`://`,                      // nats://token@host
	`:\S*@\S`,                  // user:password@host
	`@[\w-]+[.:]\w`,            // token@host:4222, token@host.example
	`@localhost`,               // token@localhost
	`(?i:token|password)[=: ]`, // NATS_TOKEN=token
}, "|") + `)`)

// noStraySecrets refuses credentials in the place of a board or of another flag's value, which
// "slide solve" would quote in saying that it cannot read them.
func (a *access) noStraySecrets(cmd *cobra.Command, args []string) (err error) {
	known := []string{a.token, a.password, os.Getenv("NATS_TOKEN"), os.Getenv("NATS_PASSWORD")}
	for i, arg := range args {
		if _, missing := os.Stat(arg); missing != nil && arg != "" && (credentials.MatchString(arg) || slices.Contains(known, arg)) {
			return fmt.Errorf("argument %d looks like a server's URL or a secret, not a board; "+
				"give it with --nats, --token or --password", i+1)
		}
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		value := f.Value.String()
		if list, ok := f.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		own := slices.ContainsFunc(a.settings(), func(s setting) bool { return s.flag == f.Name })
		if _, missing := os.Stat(value); missing != nil && !own && credentials.MatchString(value) {
			err = fmt.Errorf("the value of --%s looks like a server's URL or a secret; give it with --nats, --token or --password", f.Name)
		}
	})
	return err
}
