package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// firefox speaks Marionette, which carries WebDriver's commands as JSON after its length.
type firefox struct {
	t    testing.TB
	conn net.Conn
	in   *bufio.Reader
}

// startFirefox starts a headless one, which has a single tab in use at a time.
func startFirefox(t testing.TB) browser {
	t.Helper()
	path, profile := findBrowser(t, "firefox-esr", "firefox"), t.TempDir()
	must(t, os.WriteFile(filepath.Join(profile, "user.js"),
		[]byte(`user_pref("marionette.port", 0); user_pref("ui.prefersReducedMotion", 1);`), 0o600))
	cmd := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_HEADLESS_WIDTH=1200", "MOZ_HEADLESS_HEIGHT=1200")
	must(t, cmd.Start())
	f := &firefox{t: t}
	t.Cleanup(func() {
		f.t = t
		if f.conn == nil {
			_ = cmd.Process.Kill()
		} else {
			f.call("Marionette:Quit", object{})
		}
		_ = cmd.Wait()
	})
	eventually(t, "Firefox listened", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if len(port) > 0 {
			f.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return f.conn != nil
	})
	f.in = bufio.NewReader(f.conn)
	f.read(new(any)) // its greeting
	f.call("WebDriver:NewSession", object{})
	return func(t testing.TB) driver {
		f.t = t
		f.call("WebDriver:SwitchToWindow", object{"handle": f.call("WebDriver:NewWindow", object{"type": "tab"})["handle"]})
		return f
	}
}

func (f *firefox) read(into any) {
	var length int64
	_, err := fmt.Fscanf(f.in, "%d:", &length)
	must(f.t, err)
	message, err := io.ReadAll(io.LimitReader(f.in, length))
	must(f.t, err)
	must(f.t, json.Unmarshal(message, into))
}

func (f *firefox) call(command string, parameters object) object {
	f.t.Helper()
	message := encoded([]any{0, 1, command, parameters})
	_, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	must(f.t, err)
	var reply [4]any
	f.read(&reply)
	if reply[2] != nil {
		f.t.Fatalf("%s: %.500s", command, encoded(reply[2]))
	}
	result, _ := reply[3].(object)
	return result
}

func (f *firefox) evaluate(script string) string {
	f.t.Helper()
	return fmt.Sprint(f.call("WebDriver:ExecuteScript", object{"script": "return " + script, "args": []any{}})["value"])
}

func (f *firefox) perform(kind string, actions ...object) {
	f.call("WebDriver:PerformActions", object{"actions": []object{{"type": kind, "id": kind, "actions": actions}}})
	f.call("WebDriver:ReleaseActions", object{}) // or the next click would be a double one
}

func (f *firefox) navigate(address string) { f.call("WebDriver:Navigate", object{"url": address}) }
func (f *firefox) reload()                 { f.call("WebDriver:Refresh", object{}) }
func (f *firefox) clickAt(x, y float64)    { f.dragThrough([2]float64{x, y}) }
func (*firefox) expectRefusals(int)        {}

func (f *firefox) close() { f.navigate("about:blank") }

func (f *firefox) dragThrough(points ...[2]float64) {
	var actions []object
	for _, at := range points {
		actions = append(actions, object{"type": "pointerMove", "x": int(at[0]), "y": int(at[1])})
	}
	actions = slices.Insert(actions, 1, object{"type": "pointerDown", "button": 0})
	f.perform("pointer", append(actions, object{"type": "pointerUp", "button": 0})...)
}

// webDriverKeys translates from chromedp's names.
var webDriverKeys = strings.NewReplacer(kb.Enter, "\ue007", kb.Escape, "\ue00c", kb.Delete, "\ue017", kb.Backspace, "\ue003",
	kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015")

func (f *firefox) press(keys string) {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", actions...)
}

func (f *firefox) upload(selector, path string) {
	for _, id := range f.call("WebDriver:FindElement", object{"using": "css selector", "value": selector})["value"].(object) {
		f.call("WebDriver:ElementSendKeys", object{"id": id, "text": path})
	}
}
