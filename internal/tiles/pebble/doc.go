// Package pebble decides by rule whether a board with walls can be solved, and solves it in
// polynomial time. In the literature that is pebble motion on a graph.
//
// Once the gaps are home, what moves can do to the tiles is a group of permutations. It is a
// product, with one factor for each orbit: a set of cells that tiles can go among but never leave.
//
//   - With one gap the orbits are the graph's two-connected components, each less the cell by which
//     the gap comes in. A component that is a ring can only be turned. Any other allows just the
//     even permutations, since a grid has no odd cycle (Wilson, 1974).
//   - With more gaps an orbit allows every permutation, unless the whole room is a ring. Tiles change
//     order at a hub, which is a junction or a part with cycles, and the gaps decide which hubs a
//     tile can get to (Kornhauser, Miller and Spirakis, 1984).
package pebble
