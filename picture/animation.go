package picture

import (
	"cmp"
	"fmt"
	"time"
)

const (
	// An animation rests for prelude at its start and finale at its end. A photo's missing piece takes reveal to fade in.
	prelude, reveal, finale moment = 100, 48, 250
	// frameTime is the usual time between frames. Browsers slow down any frame that is shorter than shortestFrame.
	frameTime, shortestFrame moment = 3, 2
	// maxFrames is the most frames for one straight stretch of a move, however slow the pace.
	maxFrames = 24
)

// animation lays out the board over a caption and a bar that count the moves.
func (p *painter) animation() (*page, error) {
	if len(p.moves) == 0 {
		pg, err := p.still()
		pg.paper = p.paper
		return pg, err
	}
	pg := p.newPage(480)
	pg.title += ". " + p.length()
	offset, tray := p.margin()
	em := max(0.17, 13/float64(p.Cell), tray.x/40)
	pad, across := p.snap(0.8*em), max(tray.x, 12*em)
	pg.size, pg.paper = point{across + 2*pad, tray.y + 2*pad + 2.8*em}, p.paper
	origin := offset.add(point{pad + p.snap((across-tray.x)/2), pad})
	bar, span := point{pad + em/2, pad + tray.y + 0.9*em}, point{across - em, 0}

	pg.place(p.trayFigure(), origin)
	pg.place(new(figure).fill(box(point{}, span, em/8, em/8), p.tray), bar)
	places, first := p.starts(), len(pg.items)
	for i, f := range p.pieceFigures() {
		places[i] = places[i].add(origin)
		pg.place(f, places[i])
	}
	pg.place(p.goalFigure(), origin)

	// Each caption replaces the one before, and the bar grows by a stretch with it.
	caption := pg.place(new(figure).write("Start", point{}, em, 0, p.text), bar.add(point{0, 1.3 * em}))
	say := func(now moment, left, right string) []int {
		old := caption
		f := new(figure).write(left, point{}, em, 0, p.text)
		f.write(right, span, p.letters.fit(right, em, span.x-em*(1+p.letters.width(left))), 1, p.quiet)
		pg.items[old].until, caption = now, pg.add(item{figure: f, at: pg.items[old].at, from: now, whole: now})
		return []int{old, caption}
	}
	stretch := span.times(1 / float64(len(p.moves)))
	progress := new(figure).fill(box(point{}, stretch, em/8, em/8), accent)

	pace, now := moment(cmp.Or(p.Pace, defaultPace)/(10*time.Millisecond)), prelude
	rest := max(shortestFrame, pace*3/10)
	for i, m := range p.moves {
		changed := say(now, fmt.Sprintf("Move %d of %d", i+1, len(p.moves)), m.words)
		changed = append(changed, pg.add(item{figure: progress, at: bar.add(stretch.times(float64(i))), from: now, whole: now}))
		pg.beats = append(pg.beats, beat{now, changed})
		for _, leg := range m.legs() {
			// Each cell of a stretch after the first adds only half the time of the first.
			until := now + (pace-rest)*moment(1+leg.length())/2
			var moving []int
			for _, piece := range m.pieces {
				places[piece], moving = places[piece].add(leg), append(moving, first+piece)
				pg.items[first+piece].glides = append(pg.items[first+piece].glides, glide{now, until, places[piece]})
			}
			pg.film(now, until, frameTime, moving)
			now = until
		}
		now += rest
	}
	pg.beats = append(pg.beats, beat{now, say(now, p.length(), "")})
	if p.solved && p.Image != nil {
		missing := pg.add(item{figure: p.missingFigure(), at: origin, from: now, whole: now + reveal})
		pg.film(now, now+reveal, 2*frameTime, []int{missing})
		now += reveal
	}
	pg.duration = now + finale
	return pg, nil
}

// film adds the beats that show some items changing between two times. every is roughly the time between those beats.
func (p *page) film(from, until, every moment, changed []int) {
	frames := max(1, min(maxFrames, (until-from)/every))
	for i := range frames {
		p.beats = append(p.beats, beat{from + (until-from)*(i+1)/frames, changed})
	}
}
