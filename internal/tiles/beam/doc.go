// Package beam finds short solutions, with no proof, by breadth-first searches that keep only the
// boards that package score ranks best at each depth.
//
// A [Search] is the beam itself, a [Pilot] steers one, and [Learned] fits that to a budget.
package beam
