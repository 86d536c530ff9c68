package contract

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAPI(t *testing.T) {
	t.Parallel()
	var public []string
	for path := range strings.FieldsSeq(goTool(t, "list", "-find", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...")) {
		if !strings.Contains(path, "/internal/") {
			public = append(public, path)
		}
	}
	exports := map[string]string{}
	for line := range strings.Lines(goTool(t,
		append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc",
		func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var facts []string
	for _, path := range public {
		// Listing the sources tells go test not to reuse its result once they change.
		if _, err := os.ReadDir(filepath.Join(root, strings.TrimPrefix(path, module))); err != nil {
			t.Fatal(err)
		}
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		facts = append(facts, apiOf(pkg)...)
	}
	for _, fact := range facts {
		if strings.Contains(fact, "/internal/") {
			t.Errorf("%s names a type that users cannot; export one in its place", fact)
		}
	}
	checkRecord(t, "api.txt", facts)
}

// api lists what a package offers, cut so that a change which could break a program
// changes a line, and any other at most adds some.
type api struct {
	pkg   *types.Package
	facts []string
}

func apiOf(pkg *types.Package) []string {
	a := api{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			a.add("%s const %s = %s", name, a.spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			a.add("%s var %s", name, a.spell(object.Type()))
		case *types.Func:
			a.add("%s %s", name, a.spell(object.Type()))
		case *types.TypeName:
			a.addType(name, object.Type())
		}
	}
	return a.facts
}

func (a *api) add(format string, args ...any) {
	a.facts = append(a.facts, a.pkg.Name()+"."+fmt.Sprintf(format, args...))
}

func (a *api) addType(name string, t types.Type) {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		a.add("%s type struct", name)
		if types.Comparable(t) {
			a.add("%s is comparable", name)
		}
		for field := range under.Fields() {
			if field.Embedded() && field.Exported() {
				a.add("%s.%s embedded %s", name, field.Name(), a.spell(field.Type()))
			} else if field.Exported() {
				a.add("%s.%s field %s", name, field.Name(), a.spell(field.Type()))
			}
		}
	case *types.Interface: // on one line, as a new method breaks those who implement it
		var methods []string
		for m := range under.Methods() {
			methods = append(methods, m.Name()+" "+a.spell(m.Type()))
		}
		a.add("%s type interface { %s }", name, strings.Join(methods, "; "))
	default:
		a.add("%s type %s", name, a.spell(under))
	}
	onValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		kind := "method"
		if onValue.Lookup(a.pkg, m.Obj().Name()) == nil {
			kind = "pointer method"
		}
		if m.Obj().Exported() {
			a.add("%s.%s %s %s", name, m.Obj().Name(), kind, a.spell(m.Type()))
		}
	}
}

// spell writes a type, but not the names of a function's parameters, which are free to change.
func (a *api) spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok && f.TypeParams() == nil {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, func(other *types.Package) string {
		switch {
		case other == a.pkg:
			return ""
		case strings.Contains(other.Path(), "/internal/"):
			return other.Path()
		}
		return other.Name()
	})
}

func unnamed(list *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range list.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(vars...)
}

func TestBreaksDifferFromAdditions(t *testing.T) {
	const before = "type S struct{ A int }; func (S) M(a int) {}; type I interface{ M() }; const C = 1"
	facts := func(source string) []string {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", "package p;"+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return apiOf(pkg)
	}
	for _, c := range []struct{ old, new, want string }{
		{"a int", "b int", "nothing"},
		{"A int", "A, b int", "nothing"},
		{"A int", "A, B int", "addition"},
		{"const", "func F() {}; const", "addition"},
		{"A int", "A int; b []int", "break"},
		{"A int", "A int64", "break"},
		{"a int", "a ...int", "break"},
		{"(S)", "(*S)", "break"},
		{"M() }", "M(); N() }", "break"},
		{"= 1", "= 2", "break"},
	} {
		old, now, got := facts(before), facts(strings.Replace(before, c.old, c.new, 1)), "nothing"
		if len(without(old, now)) > 0 {
			got = "break"
		} else if !slices.Equal(old, now) {
			got = "addition"
		}
		if got != c.want {
			t.Errorf("changing %q to %q counts as %s, want %s", c.old, c.new, got, c.want)
		}
	}
}
