// Package network runs small convolutional networks in whole numbers, so that every processor gets the same result.
//
// A network's file is its layers, one after another. Each is a header, then a little-endian int32 scale and bias
// for each output channel, and then an int8 weight for each output channel, row, column and input channel.
// tools/vision/train.py writes it.
package network

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
)

const (
	// one is how 1.0 is written in a tensor.
	one = 256
	// ceiling is the most that a layer passes on. It keeps the sum over 4,096 weights within 32 bits.
	ceiling = 16*one - 1
	// scaleBits is the number of binary places in a scale.
	scaleBits = 24
)

// header gives the shape of a layer.
type header struct {
	Inputs, Outputs, Height, Width uint8
	Stride, Dilation, Padding      uint8
	Residual                       bool // the input is added to the output
}

type layer struct {
	header
	scales, biases []int32
	kernels        []kernel // one for each group of output channels
}

// A Network is safe for concurrent use.
type Network []layer

// Parse reads a network's file.
func Parse(file []byte) (n Network, err error) {
	for r := bytes.NewReader(file); r.Len() > 0; {
		var l layer
		if err := binary.Read(r, binary.LittleEndian, &l.header); err != nil {
			return nil, fmt.Errorf("layer %d: %w", len(n), err)
		}
		outputs, taps := int(l.Outputs), int(l.Height)*int(l.Width)*int(l.Inputs)
		if outputs*(8+taps) > r.Len() || taps == 0 || l.Inputs%4 != 0 {
			return nil, fmt.Errorf("layer %d is cut short, or has an impossible shape", len(n))
		}
		l.scales, l.biases = make([]int32, outputs), make([]int32, outputs)
		weights := make([]int8, (outputs+group-1)/group*group*taps)
		for _, part := range []any{l.scales, l.biases, weights[:outputs*taps]} {
			_ = binary.Read(r, binary.LittleEndian, part) // its length was checked
		}
		for first := 0; first < outputs; first += group {
			l.kernels = append(l.kernels, newKernel(weights[first*taps:][:group*taps]))
		}
		n = append(n, l)
	}
	return n, nil
}

// A Tensor has some channels at each point of a grid.
type Tensor struct {
	Width, Height   int
	channels        int
	padding, stride int // the points of zeros on every side, and the values from one row to the next
	values          []int16
}

func newTensor(width, height, channels, padding int) *Tensor {
	stride := (width + 2*padding) * channels
	// A kernel works on a run of points at once, so it may read past the last.
	const overrun = 2 * run
	return &Tensor{width, height, channels, padding, stride, make([]int16, (height+2*padding)*stride+overrun*channels)}
}

// from returns the values from a point on.
func (t *Tensor) from(x, y int) []int16 {
	return t.values[(y+t.padding)*t.stride+(x+t.padding)*t.channels:]
}

// At returns one channel at a point.
func (t *Tensor) At(x, y, channel int) float64 { return float64(t.from(x, y)[channel]) / one }

// Run returns the last layer's output for a picture, whose levels go in as 0 to 4.
func (n Network) Run(view *image.RGBA) *Tensor {
	t := newTensor(view.Rect.Dx(), view.Rect.Dy(), 4, int(n[0].Padding))
	for y := range t.Height {
		row := t.from(0, y)
		for i, level := range view.Pix[y*view.Stride:][:4*t.Width] {
			row[i] = 4 * int16(level)
		}
	}
	for i := range len(n) - 1 {
		t = n[i].apply(t, int(n[i+1].Padding), 0)
	}
	return n[len(n)-1].apply(t, 0, -ceiling)
}

// apply returns the layer's output, with the padding that the next layer needs. No value is less than floor.
func (l *layer) apply(in *Tensor, padding int, floor int32) *Tensor {
	stride, dilation := int(l.Stride), int(l.Dilation)
	length := func(inputs int, taps uint8) int {
		return max(0, inputs+2*in.padding-dilation*(int(taps)-1)-1+stride) / stride
	}
	out := newTensor(length(in.Width, l.Width), length(in.Height, l.Height), int(l.Outputs), padding)
	var offsets []int32
	for tap := range int(l.Height) * int(l.Width) {
		for c := 0; c < in.channels; c += 2 {
			offsets = append(offsets, int32(dilation*(tap/int(l.Width)*in.stride+tap%int(l.Width)*in.channels)+c))
		}
	}
	var sums [run][group]int32
	var none [group]int16
	for y := range out.Height {
		for g := range l.kernels {
			first := g * group
			scales := l.scales[first:min(first+group, out.channels)]
			biases := l.biases[first:][:len(scales)]
			for x := 0; x < out.Width; x += run {
				l.kernels[g].sum(&sums, in.values[stride*(y*in.stride+x*in.channels):], stride*in.channels, offsets)
				for i := range min(run, out.Width-x) {
					values, added, own := out.from(x+i, y)[first:][:len(scales)], none[:len(scales)], sums[i][:len(scales)]
					if l.Residual {
						added = in.from(x+i, y)[first:][:len(scales)]
					}
					for c, scale := range scales {
						value := int32(int64(own[c])*int64(scale)>>scaleBits) + biases[c] + int32(added[c])
						values[c] = int16(min(ceiling, max(floor, value)))
					}
				}
			}
		}
	}
	return out
}
