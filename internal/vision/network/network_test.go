package network

import (
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// A plainLayer is a layer as its file has it.
type plainLayer struct {
	header
	scales, biases []int32
	weights        []int8
}

func randomLayer(random *rand.Rand, h header) plainLayer {
	l := plainLayer{header: h, weights: make([]int8, int(h.Outputs)*int(h.Height)*int(h.Width)*int(h.Inputs))}
	for i := range l.weights {
		l.weights[i] = int8(random.IntN(255) - 127)
	}
	for range h.Outputs {
		l.scales, l.biases = append(l.scales, random.Int32N(1<<scaleBits/200)), append(l.biases, random.Int32N(600)-200)
	}
	return l
}

func fileOf(layers []plainLayer) (file []byte) {
	for _, l := range layers {
		for _, part := range []any{l.header, l.scales, l.biases, l.weights} {
			file, _ = binary.Append(file, binary.LittleEndian, part)
		}
	}
	return file
}

// apply is the definition of a layer. A value is at [y][x][channel].
func (l plainLayer) apply(in [][][]int, floor int) (out [][][]int) {
	stride, dilation, padding := int(l.Stride), int(l.Dilation), int(l.Padding)
	for top := -padding; top+dilation*(int(l.Height)-1) < len(in)+padding; top += stride {
		var row [][]int
		for left := -padding; left+dilation*(int(l.Width)-1) < len(in[0])+padding; left += stride {
			point, weights := make([]int, l.Outputs), l.weights
			for c := range point {
				var sum int64
				for tap := range int(l.Height) * int(l.Width) {
					x, y := left+dilation*(tap%int(l.Width)), top+dilation*(tap/int(l.Width))
					for i := 0; i < int(l.Inputs) && x >= 0 && y >= 0 && x < len(in[0]) && y < len(in); i++ {
						sum += int64(weights[i]) * int64(in[y][x][i])
					}
					weights = weights[l.Inputs:]
				}
				point[c] = int(sum*int64(l.scales[c])>>scaleBits) + int(l.biases[c])
				if l.Residual {
					point[c] += in[len(out)][len(row)][c]
				}
				point[c] = min(ceiling, max(floor, point[c]))
			}
			row = append(row, point)
		}
		out = append(out, row)
	}
	return out
}

func sampleLayers(random *rand.Rand) []plainLayer {
	return []plainLayer{
		randomLayer(random, header{4, 16, 4, 4, 2, 1, 1, false}),
		randomLayer(random, header{16, 32, 3, 3, 2, 1, 1, false}),
		randomLayer(random, header{32, 32, 3, 3, 1, 2, 2, true}),
		randomLayer(random, header{32, 21, 1, 2, 1, 1, 0, false}),
	}
}

func TestRunMatchesTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		layers, view := sampleLayers(random), image.NewRGBA(image.Rect(0, 0, 8+random.IntN(30), 4+random.IntN(20)))
		want := make([][][]int, view.Rect.Dy())
		for i := 0; i < len(view.Pix); i += 4 {
			var point []int
			for c := range 4 {
				view.Pix[i+c] = uint8(random.Uint32())
				point = append(point, 4*int(view.Pix[i+c]))
			}
			want[i/view.Stride] = append(want[i/view.Stride], point)
		}
		for i, l := range layers {
			want = l.apply(want, -ceiling*((i+1)/len(layers)))
		}
		n, err := Parse(fileOf(layers))
		if err != nil {
			t.Fatal(err)
		}
		compare(t, n.Run(view), want)
		for i, l := range layers {
			taps := len(l.weights) / int(l.Outputs)
			padded := slices.Concat(l.weights, make([]int8, group*taps))
			for g := range n[i].kernels {
				n[i].kernels[g] = newPlainKernel(padded[g*group*taps:][:group*taps])
			}
		}
		compare(t, n.Run(view), want)
	}
}

func compare(t *testing.T, got *Tensor, want [][][]int) {
	t.Helper()
	if got.Height != len(want) || got.Width != len(want[0]) {
		t.Fatalf("the output is %dx%d, want %dx%d", got.Width, got.Height, len(want[0]), len(want))
	}
	for y, row := range want {
		for x, point := range row {
			for c, value := range point {
				if got.At(x, y, c)*one != float64(value) {
					t.Fatalf("channel %d at %d, %d is %v, want %d", c, x, y, got.At(x, y, c)*one, value)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(fileOf([]plainLayer{randomLayer(rand.New(rand.NewPCG(1, 1)), header{4, 3, 1, 1, 1, 1, 0, false})}))
	f.Fuzz(func(t *testing.T, file []byte) {
		n, err := Parse(file)
		if err != nil || len(n) == 0 {
			return
		}
		if _, err := Parse(file[:len(file)-1]); err == nil {
			t.Error("a file that was cut short was taken")
		}
	})
}
