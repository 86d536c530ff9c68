package records

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/text/lines"
)

// This file reads a Rush Hour puzzle that is written as a table of its cars:
//
//	car,orientation,col,row,length
//	X,H,1,3,2

// carColumns has the names that each column goes by.
var carColumns = [...][]string{
	{"car", "vehicle", "id", "name", "piece"}, {"orientation", "direction", "dir"},
	{"col", "column", "x"}, {"row", "y"}, {"length", "len", "size"},
}

// findCars returns the function that reads a table of cars, if text is the header of one.
func findCars(w *Window, text string) func(*reader) {
	lower := strings.ToLower(text[:min(len(text), maxTitle)])
	if !w.Keys || !strings.Contains(lower, "orientation") && !strings.Contains(lower, "dir") {
		return nil
	}
	for _, t := range headersOf(text) {
		var places [len(carColumns)]int
		for i, names := range carColumns {
			places[i] = slices.IndexFunc(t.columns, func(c column) bool { return slices.Contains(names, strings.ToLower(c.name)) })
		}
		if !slices.Contains(places[:], -1) {
			return func(r *reader) { r.readCars(t, places) }
		}
	}
	return nil
}

type car struct {
	name         rune
	down         bool
	x, y, length int
}

func (r *reader) readCars(t *table, places [len(carColumns)]int) {
	header, _ := r.source.look(0)
	record := Record{Line: header.number, Rules: "rush-hour"}
	var cars []car
	for r.source.use(1); ; r.source.use(1) {
		raw, ok := r.source.look(0)
		if !ok || raw.err != nil || raw.text == header.text {
			break
		}
		if IsEmpty(raw.text) || IsDivider(raw.text) || isFence(raw.text) || r.isComment(raw.text) || record.Err != nil {
			continue
		}
		c, ok := carOf(t.split(lines.Fold(raw.text)), places)
		cars = append(cars, c)
		if !ok || len(cars) > maxCarSide*maxCarSide {
			record.Err = lines.Errorf("this row is not a car; give its letter, H or V, and its column, row and length within %[1]dx%[1]d",
				maxCarSide).At(raw.number)
		}
	}
	if record.Err == nil {
		record.Board, record.Err = park(cars)
		if record.Err != nil {
			record.Err.Line = header.number
		}
	}
	r.send(&record)
}

const maxCarSide = 16

func carOf(fields []string, places [len(carColumns)]int) (c car, ok bool) {
	if len(fields) <= slices.Max(places[:]) {
		return c, false
	}
	name, way := []rune(fields[places[0]]), strings.ToLower(fields[places[1]])
	abbreviates := func(word string) bool { return way != "" && strings.HasPrefix(word, way) }
	c.down = abbreviates("vertical")
	ok = len(name) == 1 && (unicode.IsLetter(name[0]) || unicode.IsDigit(name[0])) && (c.down || abbreviates("horizontal"))
	for i, number := range []*int{&c.x, &c.y, &c.length} {
		n, err := strconv.ParseFloat(fields[places[2+i]], 64)
		*number, ok = int(n), ok && err == nil && n >= 0 && n <= maxCarSide && n == float64(int(n))
	}
	if ok {
		c.name = name[0]
	}
	return c, ok && c.length > 0
}

// park draws cars on the smallest square, from 6x6, that holds them. Rows and columns count from 1 unless
// one of them is 0. Both are guesses, so as a check the red car must come out in the exit's row.
func park(cars []car) (string, *lines.Error) {
	base, side := 1, 6
	for _, c := range cars {
		base = min(base, c.x, c.y)
	}
	cell := func(c car, i int) (x, y int) {
		if c.down {
			return c.x - base, c.y - base + i
		}
		return c.x - base + i, c.y - base
	}
	for _, c := range cars {
		x, y := cell(c, c.length-1)
		side = max(side, x+1, y+1)
	}
	isRed := func(c car) bool { return !c.down && c.y-base == (side-1)/2 && strings.ContainsRune("AXRaxr", c.name) }
	if !slices.ContainsFunc(cars, isRed) {
		return "", lines.Errorf("no red car (A, X or R) lies in the exit's row of a %[1]dx%[1]d board, so its size is in doubt; "+
			"draw the board as a grid", side)
	}
	cells := []rune(strings.Repeat(strings.Repeat(".", side)+"/", side))
	for _, c := range cars {
		if slices.Contains(cells, c.name) {
			return "", lines.Errorf("two cars are named %q; give each a letter of its own", c.name)
		}
		if c.name == 'x' && slices.ContainsFunc(cars, func(other car) bool { return isRed(other) && other != c }) {
			return "", lines.Errorf("x is a wall unless it is the red car; give that car another letter")
		}
		for i := range c.length {
			x, y := cell(c, i)
			if other := cells[y*(side+1)+x]; other != '.' {
				return "", lines.Errorf("cars %q and %q overlap; move one of them", other, c.name)
			}
			cells[y*(side+1)+x] = c.name
		}
	}
	return string(cells[:len(cells)-1]), nil
}
