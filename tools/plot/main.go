// Plot measures solution length against the time allowed, and draws it as SVG:
//
//	go run ./tools/plot > docs/anytime.svg
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/bench"
)

const (
	width, height            = 720, 380
	left, right, top, bottom = 60, 630, 20, 330
	highest                  = 4.5 // the ratio at the top of the plot
)

var limits = []time.Duration{10e6, 30e6, 100e6, 300e6, 1e9, 3e9, 10e9}

func x(limit time.Duration) float64 {
	return left + (right-left)*math.Log10(float64(limit)/float64(limits[0]))/3
}

func y(ratio float64) float64 { return bottom - (bottom-top)*math.Log(ratio)/math.Log(highest) }

func main() {
	solver, err := slide.NewSolver()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">`+"\n",
		width, height)
	fmt.Println(`<title>Solution length against time</title><rect width="100%" height="100%" fill="white"/>`)
	axes()
	label := float64(bottom)
	for i, side := range []int{5, 10, 30, 100} {
		label = curve(solver, side, []string{"#0072b2", "#009e73", "#d55e00", "#a0509a"}[i], label)
	}
	fmt.Println("</svg>")
}

func axes() {
	for _, ratio := range []float64{1, 1.5, 2, 3, 4} {
		fmt.Printf(`<path d="M%d %.1fH%d" stroke="#ddd"/><text x="%d" y="%.1f" text-anchor="end">%g×</text>`+"\n",
			left, y(ratio), right, left-8, y(ratio)+4, ratio)
	}
	for _, limit := range limits {
		fmt.Printf(`<text x="%.1f" y="%d" text-anchor="middle">%v</text>`+"\n", x(limit), bottom+20, limit)
	}
	fmt.Printf(`<text x="%d" y="%d" text-anchor="middle">time allowed</text>`+"\n", (left+right)/2, bottom+42)
	fmt.Printf(`<text transform="translate(16 %d) rotate(-90)" text-anchor="middle">length ÷ Manhattan distance</text>`+"\n",
		(top+bottom)/2)
}

// curve draws the results for one size of board. It returns the y of their label, which it keeps above the last curve's.
func curve(solver *slide.Solver, side int, colour string, last float64) (label float64) {
	var points []string
	var ratio float64
	for _, limit := range limits {
		c := bench.Case{Width: side, Height: side, Boards: max(1, 20/side), Time: limit}
		r, err := bench.Run(context.Background(), solver, c, 2, true)
		if err != nil { // the time was too short for a first solution
			log.Printf("%dx%d in %v: %v", side, side, limit, err)
			continue
		}
		ratio = float64(r.Moves) / float64(r.Manhattan)
		points = append(points, fmt.Sprintf("%.1f,%.1f", x(limit), y(ratio)))
		fmt.Printf(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`+"\n", x(limit), y(ratio), colour)
	}
	fmt.Printf(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`+"\n", strings.Join(points, " "), colour)
	label = min(y(ratio)+4, last-14)
	fmt.Printf(`<text x="%d" y="%.1f" fill="%s">%dx%d</text>`+"\n", right+10, label, colour, side, side)
	return label
}
