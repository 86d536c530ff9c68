package plane

// Means cuts a rectangle into side × side equal parts, and puts the [Picture.Mean] of each in levels, row by row.
// Neighbouring parts share their corners, which saves most of the look-ups.
func (p *Picture) Means(levels []float64, x, y, w, h float64, side int) {
	w, h = w/float64(side), h/float64(side)
	share := 1 / (w * h)
	strips := make([][3]float64, 0, 16) // for each column of parts, the totals above the last row of corners
	for row := range side + 1 {
		bottom := y + float64(row)*h
		r0, g0, b0 := p.total(x, bottom)
		for column := range side {
			r1, g1, b1 := p.total(x+float64(column+1)*w, bottom)
			strip := [3]float64{r1 - r0, g1 - g0, b1 - b0}
			r0, g0, b0 = r1, g1, b1
			if row == 0 {
				strips = append(strips, strip)
				continue
			}
			for c, above := range strips[column] {
				levels[c] = (strip[c] - above) * share
			}
			strips[column], levels = strip, levels[3:]
		}
	}
}
