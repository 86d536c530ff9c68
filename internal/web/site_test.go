package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/slide/slide"
)

// finish returns the value of a promise, as text.
func (p *tab) finish(promise string) string {
	p.t.Helper()
	p.eval(`(document.title = "", (` + promise + `).catch(String).then((value) => (document.title = "done: " + value)))`)
	p.await("document.title", "done: ")
	return strings.TrimPrefix(p.eval("document.title"), "done: ")
}

// withTables runs a function on the store of the site's tables, and returns the result of its request.
func (p *tab) withTables(ask string) string {
	p.t.Helper()
	return p.finish(`new Promise((resolve) => (indexedDB.open("slide").onsuccess = ({target}) => {
		(` + ask + `)(target.result.transaction("tables",
			"readwrite").objectStore("tables")).onsuccess = ({target}) => resolve(target.result);
	}))`)
}

// offline visits the static site once, and takes its host away.
func offline(t *testing.T, b browser) {
	const middling = "10 2 0 6/1 5 7 4/9 14 3 8/13 11 15 12"
	const korf12 = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"
	home, stop := staticSite(t)
	p := b.open(t, linksTo(home)(korf12)+"&goal=first")
	p.click("#solve")
	p.awaitProof()
	p.shows("#best", "45")
	p.finish("navigator.serviceWorker.ready")
	names := p.withTables("(tables) => tables.getAllKeys()")
	if !strings.Contains(names, "4x4-single") {
		t.Errorf("the stored tables are %q", names)
	}
	// A table that is damaged must be built again, and not believed.
	for name := range strings.SplitSeq(names, ",") {
		p.withTables(fmt.Sprintf(`(tables) => {
			const got = tables.get(%q);
			got.addEventListener("success", () => tables.put(got.result.fill(255, 200), %[1]q));
			return got;
		}`, name))
	}
	must(t, stop())

	p = b.open(t, linksTo(home+"index.html")(korf12)+"&goal=first")
	p.click("#solve")
	p.awaitProof()
	p.shows("#best", "45")
	p.paste(middling)
	p.hasBoard(middling)
}

// whileLoading plays on a site whose solver has not arrived.
func whileLoading(t *testing.T, b browser) {
	home, _ := staticSite(t)
	address, err := url.Parse(home)
	must(t, err)
	arrive, files := make(chan struct{}), httputil.NewSingleHostReverseProxy(address)
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "solver.bin" {
			select {
			case <-arrive:
			case <-t.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(slow.Close)
	p := b.open(t, linksTo(slow.URL+"/")(easy))
	p.press(kb.ArrowLeft)
	p.hasBoard("1 2 3/4 5 0/7 8 6")
	p.click("#solve")
	p.shows("#solve", "Stop")
	close(arrive)
	p.shows("#outcome", "Proven shortest")
}

// withoutSolver follows a link to a site whose solver cannot be fetched.
func withoutSolver(t *testing.T, b browser) {
	home, _ := staticSite(t)
	address, err := url.Parse(home)
	must(t, err)
	var mended atomic.Bool
	files := httputil.NewSingleHostReverseProxy(address)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) != "solver.bin" || mended.Load() {
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(host.Close)
	p := b.open(t, linksTo(host.URL+"/")("pennant")+"&kind=blocks")
	p.shows("#notice", "cannot be loaded")
	p.press(kb.ArrowDown)
	mended.Store(true)
	p.reload()
	p.hasBoard("A A B B/A A C C/D E 0 0/F G H H/F G I I")
}

// BenchmarkFirstVisit times the static site in Chromium. Each visit has a new address, and so no stored tables.
func BenchmarkFirstVisit(b *testing.B) {
	open := startChromium(b)
	figures := map[string][]float64{}
	for seed := uint64(1); b.Loop(); seed++ {
		board, err := slide.Scramble(b.Context(), 4, 4, slide.WithSeed(seed))
		must(b, err)
		home, _ := staticSite(b)
		p := open.open(b, home)
		times := strings.Split(p.finish(fmt.Sprintf(`import(new URL("api.js", $("script").src)).then(async (api) => {
			const timed = async (work) => { const began = performance.now(); await work(); return performance.now() - began; };
			await api.play({board: "1 2/3 0"});
			const loaded = performance.now();
			const proof = await timed(async () => { if (!(await api.solve({board: %q, time: 60}, {})).optimal) throw "no proof"; });
			const late = await timed(() => api.solve({board: %q, time: 0.5}, {})) - 500;
			const stop = new AbortController();
			api.solve({board: %[2]q, time: 60}, {}, stop.signal).catch(() => {});
			await new Promise((resolve) => setTimeout(resolve, 400));
			return [loaded, proof, late, await timed(() => (stop.abort(), api.solve({board: %q})))];
		})`, board, hard, easy)), ",")
		for i, name := range []string{"load", "proof", "late", "stop"} {
			ms, err := strconv.ParseFloat(times[i], 64)
			must(b, err)
			figures[name] = append(figures[name], ms)
		}
		p.navigate("about:blank")
	}
	for name, all := range figures {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2], name+"-median-ms")
		b.ReportMetric(all[len(all)-1], name+"-most-ms")
	}
}
