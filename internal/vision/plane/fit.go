package plane

// A Pair is a point of a grid whose cells have a side of 1, and where it is seen.
type Pair struct{ From, To Point }

// Fit returns the homography that comes nearest to some pairs, by least squares. Three of them must not be in line.
// It has only as much perspective as the pairs call for, so a few rough ones give a nearly affine map.
func Fit(pairs []Pair) Homography {
	// Both planes are centred and brought to one scale, so that every error is measured in cells.
	var from, to Point
	for _, p := range pairs {
		from, to = from.Add(p.From.Mul(1/float64(len(pairs)))), to.Add(p.To.Mul(1/float64(len(pairs))))
	}
	var spreadFrom, spreadTo float64
	for _, p := range pairs {
		spreadFrom, spreadTo = spreadFrom+p.From.Sub(from).Length(), spreadTo+p.To.Sub(to).Length()
	}
	scale := spreadTo / spreadFrom

	// These are the normal equations for the first eight entries, with the right-hand side last.
	const reluctance = 4
	var normal [8][9]float64
	normal[6][6], normal[7][7] = reluctance, reluctance
	for _, p := range pairs {
		u, x := p.From.Sub(from), p.To.Sub(to).Mul(1/scale)
		for _, equation := range [...][9]float64{
			{u.X, u.Y, 1, 0, 0, 0, -u.X * x.X, -u.Y * x.X, x.X},
			{0, 0, 0, u.X, u.Y, 1, -u.X * x.Y, -u.Y * x.Y, x.Y},
		} {
			for i := range normal {
				for j, term := range equation {
					normal[i][j] += equation[i] * term
				}
			}
		}
	}
	// The matrix is positive definite, so elimination needs no pivoting.
	for i := range normal {
		for j := range normal {
			factor := normal[j][i] / normal[i][i]
			for k := 0; k < 9 && j != i; k++ {
				normal[j][k] -= factor * normal[i][k]
			}
		}
	}
	centred := Homography{8: 1}
	for i := range normal {
		centred[i] = normal[i][8] / normal[i][i]
	}
	return Shift(from.Mul(-1)).Then(centred).Then(Scaling(to, scale, scale))
}
