package picture

import (
	"image"
	"math"

	_ "golang.org/x/image/webp" // for image.Decode
)

// isAnimatedWebP reads the flag in a WebP file's extended header. The decoder cannot read an
// animation, and would call it invalid.
func isAnimatedWebP(file []byte) bool {
	const chunkAt, flagsAt, animation = 12, 20, 1 << 1
	return len(file) > flagsAt && string(file[chunkAt:chunkAt+4]) == "VP8X" && file[flagsAt]&animation != 0
}

// expandVideoRange corrects the colours of a lossy WebP picture in place. Its samples have the
// ranges of Rec. 601 video, 16 to 235 for luma and 16 to 240 for chroma. The decoder returns
// them unchanged in an image.YCbCr, which takes them to run from 0 to 255.
func expandVideoRange(img image.Image) {
	var planes *image.YCbCr
	switch img := img.(type) {
	case *image.YCbCr:
		planes = img
	case *image.NYCbCrA:
		planes = &img.YCbCr
	default: // a lossless picture needs no correction
		return
	}
	stretch(planes.Y, func(y float64) float64 { return (y - 16) * 255 / 219 })
	chroma := func(c float64) float64 { return 128 + (c-128)*255/224 }
	stretch(planes.Cb, chroma)
	stretch(planes.Cr, chroma)
}

// stretch replaces each sample by the byte nearest to a function of it.
func stretch(samples []uint8, f func(float64) float64) {
	var mapped [256]uint8
	for i := range mapped {
		mapped[i] = uint8(min(max(math.Round(f(float64(i))), 0), 255))
	}
	for i, sample := range samples {
		samples[i] = mapped[sample]
	}
}
