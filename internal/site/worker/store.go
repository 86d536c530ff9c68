//go:build js

package main

import (
	"context"
	"errors"
	"io/fs"
	"syscall/js"

	"github.com/slide/slide/internal/tables"
)

// store is the tables.Store that is the browser's database, or under Node a folder.
type store struct{ has map[string]bool }

func openStore() *store {
	s := &store{map[string]bool{}}
	if names, err := await(host.Call("names")); err == nil { // it fails if the browser forbids storage
		for i := range names.Length() {
			s.has[names.Index(i).String()] = true
		}
	}
	return s
}

func (*store) String() string { return "the worker's storage" }

func (s *store) Has(name string) bool { return s.has[name] }

func (*store) Load(ctx context.Context, name string) (table []byte, release func(), err error) {
	stored, err := await(host.Call("load", name))
	if err != nil || !stored.InstanceOf(js.Global().Get("Uint8Array")) {
		return nil, nil, fs.ErrNotExist
	}
	file := make([]byte, stored.Length())
	js.CopyBytesToGo(file, stored)
	if err := tables.CheckFile(ctx, name, file); err != nil {
		return nil, nil, err
	}
	return file[tables.HeaderSize:], func() {}, nil
}

// Save does not wait for the browser, which takes its own copy. A table that it fails to keep is built again.
func (s *store) Save(ctx context.Context, name string, table []byte) error {
	header, err := tables.FileHeader(ctx, name, table)
	if err == nil {
		host.Call("save", name, bytesFor(header, table))
		s.has[name] = true
	}
	return err
}

// Lock lets two tabs build the same table, which is safe.
func (*store) Lock(ctx context.Context, _ string) (unlock func(), err error) {
	return func() {}, ctx.Err()
}

// The service has no route that lists or removes tables. The browser's own settings do that.

func (*store) List() ([]tables.Entry, error) { return nil, errors.ErrUnsupported }

func (*store) Clean(func(string) bool) ([]tables.Entry, error) { return nil, errors.ErrUnsupported }
