// Package score estimates how many moves a board is from its goal, with a small learned network
// that is cheap to update after a move. It ranks the boards of a beam search. It is no bound, and
// no proof may use it.
//
// # The score
//
// A tile is seen by its displacement: how far it has to go along each axis. There are two views of
// a board. One puts each displacement on the cell where the tile is, and shows what stands in the
// gap's way now. The other puts it on the cell where the tile belongs, and shows which neighbours
// will get in each other's way at the end. The score is the sum of
//
//   - terms for each tile's displacement, and
//   - the value of every window of 3x3 cells in each view, those that overlap the edge included.
//
// A window has 32 hidden units. Each of its cells adds a row of weights to them, chosen by the
// cell's place in the window and by its token: the gap, the outside, or the displacement, roughly.
// Three more rows say where the window is. Its value is the magnitudes of half of the units less
// those of the others. Nothing depends on the board's size, so a network serves any shape and goal;
// but there are several, each trained for a range of shapes and one metric.
//
// A move changes twelve windows of the first view and nine of the second, and [Board.Change] works
// out just those. A row is 32 bytes, so it is added in one vector instruction, and another sums the
// magnitudes. Sums wrap round, which folds a unit's magnitude back and does no harm. All of it is
// in whole numbers, so every processor finds the same.
//
// # Training
//
// tools/train learns the weights by fitted value iteration, from random boards. The network for small
// shapes also meets boards that are nearly reversed, since random ones never are. A beam some dozens wide
// solves a board, and groups of four boards are drawn from its layers. From each of
// those a lookahead, about eight wide and ten deep, gives a better estimate: the moves that it made,
// plus the score of its best last board. The weights take small steps toward those targets, and
// the beams go on with the new weights.
//
// A beam only compares boards of one layer, so the loss is on the differences within a group. That
// also leaves out all that the boards share, however large they are. Differences alone are met by
// a score that is the same everywhere, so the group's mean is tied, weakly, to an anchor: near the
// end to the goal itself, which teaches what dead ends cost, and before that to where a lookahead
// ended. The rows are real numbers while they learn, but are rounded for every use, so they learn
// to live with the rounding.
package score
