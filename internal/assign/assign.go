// Package assign solves the assignment problem.
package assign

import "math"

// Cheapest gives each row a column of its own, at the least total cost, and returns each row's column. There must
// be at least as many columns as rows. It is the Hungarian method by shortest augmenting paths, and takes rows² ×
// columns steps.
func Cheapest(rows, columns int, cost func(row, column int) float64) []int {
	// A spare column at the end holds the row that is being added.
	rowPrice, columnPrice := make([]float64, rows), make([]float64, columns+1)
	owner, via := make([]int, columns+1), make([]int, columns+1)
	cheapest, inTree := make([]float64, columns+1), make([]bool, columns+1)
	for c := range owner {
		owner[c] = -1
	}
	for row := range rows {
		at := columns
		owner[at] = row
		for c := range cheapest {
			cheapest[c], inTree[c] = math.Inf(1), false
		}
		for owner[at] >= 0 {
			inTree[at] = true
			r, nearest := owner[at], -1
			for c := range columns {
				if inTree[c] {
					continue
				}
				if reduced := cost(r, c) - rowPrice[r] - columnPrice[c]; reduced < cheapest[c] {
					cheapest[c], via[c] = reduced, at
				}
				if nearest < 0 || cheapest[c] < cheapest[nearest] {
					nearest = c
				}
			}
			step := cheapest[nearest]
			for c := range cheapest {
				if inTree[c] {
					rowPrice[owner[c]] += step
					columnPrice[c] -= step
				} else {
					cheapest[c] -= step
				}
			}
			at = nearest
		}
		for ; at != columns; at = via[at] {
			owner[at] = owner[via[at]]
		}
	}
	chosen := make([]int, rows)
	for c, row := range owner[:columns] {
		if row >= 0 {
			chosen[row] = c
		}
	}
	return chosen
}
