package cluster

import (
	"cmp"
	"maps"
	"slices"
	"sync"
)

// roster has the latest presence of each job or worker. It is safe for concurrent use.
type roster struct {
	mu      sync.Mutex
	present map[string]presence
	threads int
}

func (r *roster) enter(p presence) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.present == nil {
		r.present = map[string]presence{}
	}
	r.remove(p.ID)
	if !p.Leaving {
		r.present[p.ID], r.threads = p, r.threads+p.Threads
	}
}

func (r *roster) remove(id string) {
	r.threads -= r.present[id].Threads
	delete(r.present, id)
}

func (r *roster) prune(gone func(presence) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, p := range r.present {
		if gone(p) {
			r.remove(id)
		}
	}
}

func (r *roster) size() (members, threads int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.present), r.threads
}

func (r *roster) sorted() []presence {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(maps.Values(r.present), func(p, q presence) int {
		return cmp.Or(cmp.Compare(p.Host, q.Host), cmp.Compare(p.PID, q.PID), cmp.Compare(p.ID, q.ID))
	})
}
