package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// renamed serves the site as if it were another version, whose folder has another name.
func renamed(t *testing.T, version string) http.Handler {
	dir := siteFolder(t)
	folders, err := filepath.Glob(filepath.Join(dir, "slide-*"))
	must(t, err)
	own := filepath.Base(folders[0])
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.Replace(r.URL.Path, version, own, 1)
		if name == "/" {
			name = "/index.html"
		}
		file, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if path.Dir(name) == "/" {
			file = []byte(strings.ReplaceAll(string(file), own, version))
		}
		w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
		_, _ = w.Write(file)
	})
}

// deploys changes what a host has, between the visits of one browser.
func deploys(t *testing.T, b browser) {
	const first, second = "slide-1111111111111111", "slide-2222222222222222"
	var current atomic.Value
	deploy := func(h http.HandlerFunc) { current.Store(h) }
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		current.Load().(http.HandlerFunc)(w, r)
	}))
	t.Cleanup(host.Close)
	anothers := func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,"><p>Another's page`)
	}
	// The site is only at index.html, and its folder's address is another's.
	beside := func(site http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				anothers(w, r)
			} else {
				site(w, r)
			}
		}
	}
	deploy(beside(renamed(t, first).ServeHTTP))
	p := b.open(t, linksTo(host.URL+"/index.html")(easy))
	p.finish("navigator.serviceWorker.ready")
	other := &tab{b(t), t}
	other.navigate(host.URL + "/")
	other.shows("p", "Another's page")
	other.close()

	next := renamed(t, second)
	deploy(beside(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "rules.js" {
			_, _ = io.WriteString(w, "// half of it")
		} else {
			next.ServeHTTP(w, r)
		}
	}))
	p.reload()
	p.await(`$("script").src`, first)
	const installed = `navigator.serviceWorker.ready.then((r) => r.update()).then((r) => new Promise((resolve) => {
		const worker = r.installing;
		if (!worker) resolve(r.waiting ? "installed" : "redundant");
		else worker.onstatechange = () => resolve(worker.state);
	}))`
	if state := p.finish(installed); state != "redundant" {
		t.Errorf("with half of a deploy, the new service worker is %s", state)
	}

	deploy(beside(next.ServeHTTP))
	p.reload()
	p.await(`$("script").src`, first)
	p.finish(installed)
	p.click("#update")
	p.await(`$("script")?.src`, second)
	p.hasBoard(easy)

	deploy(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	p.expectRefusals(2)
	p.reload()
	p.hasBoard(easy)

	deploy(anothers)
	p.driver.reload()
	p.shows("p", "Another's page")
	const left = `Promise.all([navigator.serviceWorker.getRegistrations(), caches.keys()]).then((all) => all.flat().length)`
	if count := p.finish(left); count != "0" {
		t.Errorf("%s workers and caches are left", count)
	}
}

// oldBrowsers takes from Chromium what older browsers lack.
func oldBrowsers(t *testing.T, b browser) {
	home, _ := staticSite(t)
	lacking := func(feature string) *tab {
		p := &tab{b(t), t}
		_, err := chromedp.Call(p.driver.(*chromium).ctx, page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: "delete " + feature})
		must(t, err)
		p.navigate(linksTo(home)(easy))
		return p
	}
	lacking("Array.prototype.toSorted").shows("#too-old", "Safari 16")
	p := lacking("DecompressionStream")
	p.click("#solve")
	p.awaitProof()
}
