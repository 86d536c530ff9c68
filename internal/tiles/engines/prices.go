package engines

import "time"

// What each unit of work costs one core, roughly. These drive counted time, so changing one
// changes the answers at a given effort.
const (
	tableNode    = 20 * time.Nanosecond
	conflictNode = 40 * time.Nanosecond
	learnedNode  = 100 * time.Nanosecond
	pushNode     = 50 * time.Nanosecond
	generalNode  = 300 * time.Nanosecond
	denseNode    = 15 * time.Nanosecond
	sweepNode    = 60 * time.Nanosecond
	fetchNode    = 100 * time.Nanosecond
	trialNode    = 25 * time.Nanosecond

	// denseEntry is for each entry of a dense table, and assignCell for each cell of an assignment.
	denseEntry = 4 * time.Nanosecond
	assignCell = 2 * time.Microsecond

	// fetchedTile is added to fetchNode for each tile that package fetch takes home.
	fetchedTile = 4 * time.Nanosecond

	// driftStep is for each step of a drift.
	driftStep = 40 * time.Nanosecond

	// pebbleStep is for each step of a first solution among walls.
	pebbleStep = 60 * time.Nanosecond

	// reduceStep is for each step of row-by-row reduction, and deliverStep for each step of
	// the answer, to replay and print it. With several gaps a step must name its cell too.
	reduceStep    = 15 * time.Nanosecond
	deliverStep   = 40 * time.Nanosecond
	deliverPlaced = 200 * time.Nanosecond
)
