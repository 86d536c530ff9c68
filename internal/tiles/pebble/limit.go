package pebble

// A Limit is asked every so often, with the moves made so far, and ends the work by returning an error.
type Limit func(moves int) error

// A meter counts work, and asks a Limit every so often whether to go on. The work is many calls deep, and of no
// use unless it is finished, so it is ended by a panic, which catch recovers.
type meter struct {
	limit       Limit
	moves, work int
}

type stopped struct{ cause error }

// tick counts some moves.
func (m *meter) tick(moves int) {
	m.moves += moves
	m.spend(moves)
}

// spend counts work, in units of about the time that one move takes.
func (m *meter) spend(work int) {
	m.work += work
	if m.work >= 1<<13 {
		m.ask()
	}
}

func (m *meter) ask() {
	m.work = 0
	if err := m.limit(m.moves); err != nil {
		panic(stopped{err})
	}
}

func catch(err *error) {
	cause := recover()
	if s, ok := cause.(stopped); ok {
		*err = s.cause
	} else if cause != nil {
		panic(cause)
	}
}
