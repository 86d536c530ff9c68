// Package picture draws sliding puzzles, and reads them from pictures.
//
// A [Scene] is a board, of tiles or of blocks, and perhaps the moves that solve it.
// It can be written as a still, as an animation or as a sheet of steps:
//
//	scene, err := picture.Solution(sol)
//	if err != nil { … }
//	err = scene.GIF(file, picture.Style{})
//
// The same Scene and [Style] always give the same bytes on one kind of processor. A picture
// that would be too big is refused before anything is written.
//
// [Read] and [ReadBlocks] go the other way, from a screenshot or a photograph to a puzzle.
package picture
