// Package tables decides which pattern tables exist: their partitions and tiers, when the
// next tier is worth its cost, and how they pass between a Store and memory.
package tables

import (
	"context"
	"runtime"
	"sync"

	"github.com/slide/slide/internal/budget"
)

// A Store keeps tables from one process to the next. It is comparable, and safe for concurrent use.
type Store interface {
	// String says where the tables are kept, for messages. It is empty for a Store that keeps nothing.
	String() string
	// Has reports whether a table is there, sound or not.
	Has(name string) bool
	// Load returns a table that is checked to be as it was saved, or fs.ErrNotExist.
	Load(ctx context.Context, name string) (data []byte, release func(), err error)
	Save(ctx context.Context, name string, data []byte) error
	// Lock waits until no other process is building a table. It fails only when ctx ends.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	List() ([]Entry, error)
	Clean(match func(name string) bool) (removed []Entry, err error)
}

// Entry is a table in a Store.
type Entry struct {
	Name  string
	Bytes int64
}

// A Cache holds tables in memory for all the runs of one solver. It is safe for concurrent use.
type Cache struct {
	Store
	resources *budget.Resources

	mu    sync.Mutex
	goals map[Goal]*Tiers
}

// NewCache returns an empty Cache, whose tables make way when others need their memory.
func NewCache(r *budget.Resources, s Store) *Cache {
	c := &Cache{Store: s, resources: r, goals: map[Goal]*Tiers{}}
	r.Memory.OnShortage(c.evict)
	return c
}

// Open returns a goal's tiers, which are safe from eviction until they are closed.
func (c *Cache) Open(g Goal) *Tiers {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.goals[g]
	if t == nil {
		t = &Tiers{Goal: g, cache: c, tiers: sync.OnceValue(g.tiers), turn: make(chan struct{}, 1), ready: map[int]*Set{}}
		c.goals[g] = t
	}
	t.users++
	t.boards.Add(1)
	return t
}

// Close undoes one Open.
func (t *Tiers) Close() {
	t.cache.mu.Lock()
	defer t.cache.mu.Unlock()
	t.users--
}

// evict drops the tables of goals that nobody is working on, until the given number of bytes is free. It drops
// nothing if that cannot be reached.
func (c *Cache) evict(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	memory, idle := c.resources.Memory, int64(0)
	for _, t := range c.goals {
		if t.users == 0 {
			idle += t.bytes.Load()
		}
	}
	if memory.Free()+idle < bytes {
		return
	}
	for g, t := range c.goals {
		if t.users == 0 && memory.Free() < bytes {
			memory.Release(t.bytes.Load())
			delete(c.goals, g)
		}
	}
	runtime.GC() // a table is unmapped when it is collected
}
