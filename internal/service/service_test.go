package service

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/puzzle"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// solve returns the answer to a request for a solution.
func solve(t *testing.T, s *Service, body string) (string, *Refusal) {
	t.Helper()
	var text strings.Builder
	out := bufio.NewWriter(&text)
	refusal := s.Answer(t.Context(), Request{Route: Routes()[0], Body: strings.NewReader(body), Result: func(r Record) { r(out) }})
	must(t, out.Flush())
	return text.String(), refusal
}

func TestRequestsShareTheSearchesMemory(t *testing.T) {
	const easy = `{"board":"1 2 3/4 0 5/7 8 6"}`
	r := budget.NewResources(1, 8<<20)
	s, err := New(Config{Resources: r})
	must(t, err)
	free := r.Memory.Free()
	padded := easy + strings.Repeat(" ", 20_000)
	if answer, refusal := solve(t, s, padded); !strings.Contains(answer, `"length":2`) {
		t.Errorf("with room, a long request got %q and %v", answer, refusal)
	}
	if _, refusal := solve(t, s, easy+strings.Repeat(" ", maxBody/2)); refusal == nil || refusal.Cause != TooLarge {
		t.Errorf("a request that could never fit got %+v", refusal)
	}
	if r.Memory.Free() != free {
		t.Errorf("finished requests hold %d bytes", free-r.Memory.Free())
	}

	r.Memory.Reserve(free) // as a search may
	if answer, refusal := solve(t, s, easy); !strings.Contains(answer, `"length":2`) {
		t.Errorf("with no room, a short request got %q and %v", answer, refusal)
	}
	if _, refusal := solve(t, s, padded); refusal == nil || refusal.Cause != Busy {
		t.Errorf("with no room, a long request got %+v", refusal)
	}
	if answer, refusal := solve(t, s, `{"kind":"blocks","board":"huarong-dao"}`); !strings.Contains(answer, "memory ran out") {
		t.Errorf("with no room, a search of blocks got %q and %v", answer, refusal)
	}
}

func TestSearchFollowsAFailedQuickTry(t *testing.T) {
	s, err := New(Config{Searches: 2})
	must(t, err)
	given := func(easy, settled bool) (times []time.Duration) {
		must(t, s.schedule(t.Context(), &call{}, easy, puzzle.Ask{Time: time.Minute}, func(_ context.Context, ask puzzle.Ask) bool {
			times = append(times, ask.Time)
			return settled
		}))
		return times
	}
	got := [][]time.Duration{given(true, false)}
	must(t, s.searches.run(t.Context(), nil,
		func() { got = append(got, given(false, false), given(true, true), given(true, false)) }))
	if want := "[[1m0s] [1m0s] [500ms] [500ms 1m0s]]"; fmt.Sprint(got) != want {
		t.Errorf("alone, hard, easy and seemingly easy searches were given %v, want %s", got, want)
	}
}

func TestWaitingEnds(t *testing.T) {
	l := newLane(1, 1, time.Millisecond)
	must(t, l.run(t.Context(), nil, func() {
		err := l.run(t.Context(), nil, func() { t.Error("two worked at once") })
		if r := refusalOf(err); r.Cause != Busy || r.RetryAfter < 1 {
			t.Errorf("a long wait ended with %+v", r)
		}
	}))
}

func fieldsOf(v any) (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeOf(v)) {
		if !field.Anonymous {
			names = append(names, field.Tag.Get("json"))
		}
	}
	return names
}

// The tests of package web hold the answers to the same description.
func TestDescriptionHasTheFields(t *testing.T) {
	file, err := os.ReadFile("../web/openapi.json")
	must(t, err)
	var root map[string]any
	must(t, json.Unmarshal(file, &root))
	var at func(node map[string]any, keys ...string) map[string]any
	at = func(node map[string]any, keys ...string) map[string]any {
		for _, key := range keys {
			node, _ = node[key].(map[string]any)
			if ref, ok := node["$ref"].(string); ok {
				node = at(root, strings.Split(ref, "/")[1:]...)
			}
		}
		return node
	}
	const request, events = " post requestBody content application/json schema",
		" post responses 200 content text/event-stream x-events "
	for where, want := range map[string][]string{
		"solve" + request:           fieldsOf(solveRequest{}),
		"check" + request:           fieldsOf(checkRequest{}),
		"scramble" + request:        fieldsOf(scrambleRequest{}),
		"compare" + request:         fieldsOf(compareRequest{}),
		"verify" + request:          fieldsOf(verifyRequest{}),
		"hint" + request:            fieldsOf(hintRequest{}),
		"draw" + request:            fieldsOf(drawRequest{}),
		"play" + request:            fieldsOf(playRequest{}),
		"solve" + events + "queued": fieldsOf(queuedEvent{}),
		"solve" + events + "table":  fieldsOf(tableEvent{}),

		"picture post requestBody content multipart/form-data schema": pictureFields[:],
	} {
		got := slices.Sorted(maps.Keys(at(root, strings.Fields("paths /api/v1/"+where+" properties")...)))
		if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s is said to have %v, but has %v", where, got, want)
		}
	}
}

func TestPatientRequestsWaitForMemory(t *testing.T) {
	s, err := New(Config{Resources: budget.NewResources(1, 8<<20), Patient: true})
	must(t, err)
	long := `{"board":"1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"}` + strings.Repeat(" ", 20_000)
	var requests sync.WaitGroup
	busy, release := make(chan struct{}), make(chan struct{})
	requests.Go(func() { // holds the only turn, so that the others pile up
		must(t, s.quick.run(t.Context(), nil, func() {
			must(t, s.searches.run(t.Context(), nil, func() { close(busy); <-release }))
		}))
	})
	<-busy
	for range 50 {
		requests.Go(func() {
			if answer, refusal := solve(t, s, long); !strings.Contains(answer, `"length":1`) {
				t.Errorf("got %q and %v", answer, refusal)
			}
		})
	}
	time.AfterFunc(100*time.Millisecond, func() { close(release) })
	requests.Wait()
}

func TestEasyHintsWaitForNoSearch(t *testing.T) {
	s, err := New(Config{Searches: 1, Queue: -1})
	must(t, err)
	hint := Routes()[slices.IndexFunc(Routes(), func(r Route) bool { return r.Name == "hint" })]
	must(t, s.searches.run(t.Context(), nil, func() {
		for _, body := range []string{`{"board":"8 6 7/2 5 4/3 0 1","time":20}`, `{"kind":"blocks","board":"pennant"}`} {
			if refusal := s.Answer(t.Context(),
				Request{Route: hint, Body: strings.NewReader(body), Result: func(Record) {}}); refusal != nil {
				t.Errorf("%s: %v", body, refusal)
			}
		}
	}))
}
