package jigsaw

import (
	"image"
	"slices"

	"github.com/slide/slide"
)

// A search looks for the best fit between two pictures.
type search struct {
	scrambled, reference image.Image
	goal                 slide.Goal
	best                 *fit
}

// run tries the cheapest explanations first, and stops at one that convinces. The size is 0x0 if it is not known.
func (s *search) run(size image.Point) {
	whole, sizeKnown := s.reference.Bounds(), size.X > 0
	if sizeKnown {
		s.best = s.fit(size, s.scrambled.Bounds(), whole, layouts)
	}
	if s.convinced() {
		return
	}
	l := newLocator(s.scrambled, s.reference, size)
	s.try(l.sites(whole))
	if !s.convinced() {
		s.try(l.sites(l.frames()...))
	}
	for i := 0; !sizeKnown && s.best != nil && i < mostGuessed; i++ {
		if !slices.ContainsFunc(l.resized(s.best), s.replace) {
			break
		}
	}
}

func (s *search) convinced() bool { return s.best != nil && s.best.convincing() }

// try fits some sites in turn, and keeps the best. A part of a board may match a part of the reference, so even a fit
// that convinces gives way to one that holds it and more.
func (s *search) try(sites []site) {
	for _, at := range sites {
		if !s.convinced() {
			if f := s.fitAt(at); f != nil && (s.best == nil || f.misfit() < s.best.misfit()) {
				s.best = f
			}
		} else if s.best.wanted.bounds() != s.reference.Bounds() && at.exceeds(s.best.seen.extent()) {
			s.replace(at)
		}
	}
}

// replace makes the fit at a site the best one, unless it is plainly worse.
func (s *search) replace(at site) (replaced bool) {
	f := s.fitAt(at)
	if f == nil || len(f.strangers()) > 0 || f.misfit() > plainlyAbove(s.best.misfit(), s.best.noise()) {
		return false
	}
	s.best = f
	return true
}

func (s *search) fitAt(at site) *fit {
	crop, starts := surroundings(at.extent, s.scrambled.Bounds())
	return s.fit(at.size, crop, snapped(s.reference, at.frame), starts)
}

// fit returns nil if the pictures are too small for a board of the size.
func (s *search) fit(size image.Point, crop, frame image.Rectangle, starts []layout) *fit {
	whole, _ := s.goal.Board(size.X, size.Y) // a goal with a size of its own is only tried at that size
	if readable(whole, s.scrambled.Bounds(), frame) != nil {
		return nil
	}
	return newFit(s.scrambled, s.reference, whole, crop, frame, starts)
}
