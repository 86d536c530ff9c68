package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	// The formats that Decode accepts.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
)

const (
	// maxPixels bounds every picture that is read or drawn.
	maxPixels = 50_000_000
	// maxFile bounds a picture's file. It has room for maxPixels without compression.
	maxFile = 256 << 20
)

// Decode reads a PNG, JPEG, WebP or GIF picture, and turns it the way up that its EXIF
// data asks for. One of more than 50 megapixels is refused from its header, before any
// memory is spent on it. An animated GIF gives its first frame, and an animated WebP is
// refused.
func Decode(r io.Reader) (image.Image, error) {
	var file bytes.Buffer
	r = io.LimitReader(r, maxFile+1)
	header, format, err := image.DecodeConfig(io.TeeReader(r, &file))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("this is not a PNG, JPEG, WebP or GIF picture; convert it to one of those")
	case err != nil:
		return nil, damaged(err)
	case header.Width < 1 || header.Height < 1:
		return nil, damaged(errors.New("it has no pixels"))
	case int64(header.Width)*int64(header.Height) > maxPixels:
		return nil, fmt.Errorf("the picture is %dx%d, which is more than 50 megapixels; scale it down", header.Width, header.Height)
	}
	if _, err := file.ReadFrom(r); err != nil {
		return nil, fmt.Errorf("reading the picture: %w", err)
	}
	if file.Len() > maxFile {
		return nil, fmt.Errorf("the picture's file is longer than %d MiB; scale it down", maxFile>>20)
	}
	if format == "webp" && isAnimatedWebP(file.Bytes()) {
		return nil, errors.New("this WebP picture is animated; save one frame of it as PNG or JPEG")
	}
	img, _, err := image.Decode(bytes.NewReader(file.Bytes()))
	if err != nil {
		return nil, damaged(err)
	}
	switch format {
	case "webp":
		expandVideoRange(img)
	case "gif":
		img = onCanvas(img, image.Rect(0, 0, header.Width, header.Height))
	}
	return upright(img, orientation(file.Bytes())), nil
}

// onCanvas returns a GIF's frame as it is shown. A frame may cover only a part of the
// picture, and the rest is transparent.
func onCanvas(frame image.Image, canvas image.Rectangle) image.Image {
	if frame.Bounds() == canvas {
		return frame
	}
	whole := image.NewRGBA(canvas)
	draw.Draw(whole, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return whole
}

func damaged(cause error) error {
	return fmt.Errorf("the picture cannot be decoded (%w); save it again as PNG or JPEG", cause)
}

// upright undoes an EXIF orientation. From 1 to 4 they are as is, mirrored, half turned
// and flipped; 5 to 8 are the same followed by an exchange of rows and columns.
func upright(img image.Image, orientation int) image.Image {
	if orientation == 1 {
		return img
	}
	size := img.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	turn := [...]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0},
		3: {-1, 0, w, 0, -1, h},
		4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0},
		6: {0, -1, h, 1, 0, 0},
		7: {0, -1, h, -1, 0, w},
		8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if orientation >= 5 {
		size.X, size.Y = size.Y, size.X
	}
	out := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(out, turn, img, img.Bounds(), draw.Src, nil)
	return out
}
