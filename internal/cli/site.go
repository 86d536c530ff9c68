package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/site"
	"github.com/slide/slide/internal/web"
)

func siteCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "site DIR",
		Short: "Write the web page as static files",
		Long: `Site writes the page of "slide serve" into a folder that any static host can serve.
The solver runs in the visitor's browser, and after one visit the page works offline.

A release holds the solver, compiled. Any other build compiles it, which takes Go.`,
		Example: "  slide site public",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New(`site takes one folder; give it as in "slide site public"`)
			}
			return site.Write(args[0], web.Page())
		},
	}
}
