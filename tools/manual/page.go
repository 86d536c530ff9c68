package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// This file writes roff directly. Help is plain text, and a detour through Markdown
// would take its brackets, underscores and indented lines for markup.

// edition is what the foot of a page says.
type edition struct{ version, date string }

// paged returns a command and those under it that have a page.
func paged(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range children(cmd) {
		all = append(all, paged(child)...)
	}
	return all
}

// children leaves out "completion", since an archive has its output ready.
func children(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(c *cobra.Command) bool {
		return !c.IsAvailableCommand() || c.Name() == "completion"
	})
}

func pageName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

// page is roff text.
type page struct{ bytes.Buffer }

// escapes keep hyphens and quotes as they are typed, so that an example can be pasted.
var escapes = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "^", `\(ha`, "~", `\(ti`)

func (p *page) request(text string) { p.WriteString("." + text + "\n") }

// line starts with a character of no width, lest a leading dot make it a request.
func (p *page) line(text string) { p.WriteString(`\&` + escapes.Replace(text) + "\n") }

func (p *page) item(term, argument, meaning string) {
	p.request("TP")
	fmt.Fprintf(p, `\fB%s\fR`, escapes.Replace(term))
	if argument != "" {
		fmt.Fprintf(p, ` \fI%s\fR`, escapes.Replace(argument))
	}
	p.WriteString("\n")
	p.line(meaning)
}

// prose fills paragraphs, and keeps indented lines as they are.
func (p *page) prose(text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		p.request("PP")
		filling := true
		for line := range strings.SplitSeq(paragraph, "\n") {
			if indented := strings.HasPrefix(line, "  "); indented && filling {
				p.request("nf")
				filling = false
			}
			p.line(line)
		}
		if !filling {
			p.request("fi")
		}
	}
}

func (p *page) flag(f *pflag.Flag) {
	if f.Hidden {
		return
	}
	term := "--" + f.Name
	if f.Shorthand != "" {
		term = "-" + f.Shorthand + ", " + term
	}
	argument, usage := pflag.UnquoteUsage(f)
	if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
		usage += " (default " + f.DefValue + ")"
	}
	p.item(term, argument, usage)
}

func manPage(cmd *cobra.Command, e edition) []byte {
	var p page
	p.request(fmt.Sprintf(`TH %s 1 "%s" "slide %s" "Slide Manual"`, strings.ToUpper(pageName(cmd)), e.date, e.version))
	p.request("nh")
	p.request("ad l")
	p.request("SH NAME")
	fmt.Fprintf(&p, "%s \\- %s\n", pageName(cmd), escapes.Replace(cmd.Short))
	p.request("SH SYNOPSIS")
	if cmd.HasSubCommands() {
		p.line(cmd.CommandPath() + " COMMAND [flags]")
	} else {
		p.line(cmd.UseLine())
	}
	p.request("SH DESCRIPTION")
	p.prose(cmp.Or(cmd.Long, cmd.Short+"."))
	if cmd.HasSubCommands() {
		p.request("SH COMMANDS")
		for _, child := range children(cmd) {
			p.item(pageName(child)+"(1)", "", child.Short)
		}
	}
	p.request("SH OPTIONS")
	cmd.InitDefaultHelpFlag()
	cmd.NonInheritedFlags().VisitAll(p.flag)
	cmd.InheritedFlags().VisitAll(p.flag)
	if cmd.Example != "" {
		p.request("SH EXAMPLES")
		p.prose(cmd.Example)
	}
	if cmd.HasParent() {
		p.request("SH SEE ALSO")
		p.request("BR " + escapes.Replace(pageName(cmd.Parent())) + " (1)")
	} else {
		p.request("SH ENVIRONMENT")
		p.item("SLIDE_CACHE", "", "The folder for tables. The default is slide in the user's cache folder.")
		p.item("NO_COLOR", "", "Turns colour off.")
	}
	return p.Bytes()
}
