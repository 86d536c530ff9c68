package folder

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/slide/slide/internal/tables"
)

const name = "3x4-test"

var contents = bytes.Repeat([]byte("table"), 20)

func saved(t *testing.T) (Folder, []byte) {
	t.Helper()
	s := Folder(filepath.Join(t.TempDir(), "new", "folder"))
	if err := s.Save(t.Context(), name, contents); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(s.path(name))
	if err != nil {
		t.Fatal(err)
	}
	return s, file
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func files(s Folder) (names []string) {
	entries, _ := s.entries()
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func TestRoundTrip(t *testing.T) {
	s := Folder(t.TempDir())
	for _, size := range []int{0, 1, writeChunk - tables.HeaderSize, 2*writeChunk + 5} {
		want := bytes.Repeat([]byte{1, 2, 3, 4, 5, 6, 7}, size/7+1)[:size]
		if err := s.Save(t.Context(), name, want); err != nil {
			t.Fatal(err)
		}
		got, release, err := s.Load(t.Context(), name)
		if err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%d bytes: %v", size, err)
		}
		release()
	}
}

func TestAnyDamageIsRefused(t *testing.T) {
	s, file := saved(t)
	for bit := range 8 * len(file) {
		flipped := slices.Clone(file)
		flipped[bit/8] ^= 1 << (bit % 8)
		if err := tables.CheckFile(t.Context(), name, flipped); !errors.Is(err, tables.ErrDamaged) {
			t.Fatalf("bit %d flipped: %v", bit, err)
		}
	}
	for _, damaged := range [][]byte{nil, file[:10], file[:tables.HeaderSize], file[:len(file)-1], append(slices.Clone(file), 0)} {
		write(t, s.path(name), damaged)
		if _, _, err := s.Load(t.Context(), name); !errors.Is(err, tables.ErrDamaged) {
			t.Errorf("%d bytes: %v", len(damaged), err)
		}
	}
	write(t, s.path("3x4-other"), file)
	if _, _, err := s.Load(t.Context(), "3x4-other"); !errors.Is(err, tables.ErrDamaged) {
		t.Errorf("renamed: %v", err)
	}
}

func TestLockHonoursTheDeadlineAndSweeps(t *testing.T) {
	s, _ := saved(t)
	write(t, s.path(name)+".123"+partialSuffix, contents)
	unlock, err := s.Lock(t.Context(), name)
	if want := []string{name + ".table", name + ".table.lock"}; err != nil || !slices.Equal(files(s), want) {
		t.Fatalf("%v; the folder has %v", err, files(s))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := s.Lock(ctx, name); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a second lock: %v", err)
	}
	unlock()
	unlock, err = s.Lock(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	unlock()
}

func TestFailedSaveLeavesNothing(t *testing.T) {
	s := Folder(t.TempDir())
	if err := os.MkdirAll(filepath.Join(s.path(name), "in the way"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := s.Save(t.Context(), name, contents); err == nil || len(files(s)) != 1 {
		t.Errorf("%v; the folder has %v", err, files(s))
	}
}

func TestCleanRemovesOnlyTables(t *testing.T) {
	s, _ := saved(t)
	others := []string{"notes.txt", name + ".table.bak", name + ".table.9.partial", name + ".table.lock", "4x4-kept.table"}
	for _, other := range others {
		write(t, filepath.Join(string(s), other), nil)
	}
	removed, err := s.Clean(func(n string) bool { return n == name })
	want := []string{name + ".table.bak", "4x4-kept.table", "notes.txt"}
	if err != nil || len(removed) != 1 || !slices.Equal(files(s), want) {
		t.Errorf("removed %v (%v), leaving %v", removed, err, files(s))
	}
}

func FuzzCheck(f *testing.F) {
	header, _ := tables.FileHeader(f.Context(), name, []byte{1, 2, 3})
	f.Add(append(header, 1, 2, 3))
	f.Fuzz(func(t *testing.T, file []byte) {
		if err := tables.CheckFile(t.Context(), name, file); err == nil && !bytes.Contains(file[:tables.HeaderSize], []byte(name)) {
			t.Errorf("accepted %q", file)
		}
	})
}
