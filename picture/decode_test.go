package picture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/picture"
)

// lettered is 3 by 2 squares of 8 pixels, abc over def, each darker than the next.
func lettered() *image.Gray {
	img := image.NewGray(image.Rect(0, 0, 24, 16))
	for i := range img.Pix {
		img.Pix[i] = uint8(20 + 40*(i/24/8*3+i%24/8))
	}
	return img
}

func letters(img image.Image) string {
	var rows []string
	for y := 4; y < img.Bounds().Dy(); y += 8 {
		var row []byte
		for x := 4; x < img.Bounds().Dx(); x += 8 {
			row = append(row, 'a'+color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y/40)
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}

// exif returns a directory with another tag before the orientation.
func exif(order binary.AppendByteOrder, orientation int) []byte {
	tiff := []byte("MM")
	if order == binary.LittleEndian {
		tiff = []byte("II")
	}
	tiff = order.AppendUint16(order.AppendUint32(order.AppendUint16(tiff, 42), 8), 2)
	for _, entry := range [][2]uint16{{0x0100, 3}, {0x0112, uint16(orientation)}} {
		tiff = order.AppendUint32(order.AppendUint16(order.AppendUint16(tiff, entry[0]), 3), 1)
		tiff = append(order.AppendUint16(tiff, entry[1]), 0, 0)
	}
	return append(tiff, 0, 0, 0, 0)
}

func jpegWith(tiff []byte) []byte {
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, lettered(), nil))
	segment := binary.BigEndian.AppendUint16([]byte("\xff\xfe\x00\x04hi\xff\xe1"), uint16(8+len(tiff))) // after a comment
	return slices.Concat(file.Bytes()[:2], segment, []byte("Exif\x00\x00"), tiff, file.Bytes()[2:])
}

func pngChunk(name string, data []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(name), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func pngWith(tiff []byte) []byte {
	const headerEnd = 33
	var file bytes.Buffer
	must(0, png.Encode(&file, lettered()))
	return slices.Concat(file.Bytes()[:headerEnd], pngChunk("eXIf", tiff), file.Bytes()[headerEnd:])
}

// webpWith writes the picture as lossless WebP, in the plainest way that the format allows.
func webpWith(tiff []byte) []byte {
	stream, used := []byte{0x2f}, 8
	put := func(value, width int) {
		for i := range width {
			if used == 8 {
				stream, used = append(stream, 0), 0
			}
			stream[len(stream)-1] |= byte(value>>i&1) << used
			used++
		}
	}
	put(23, 14)
	put(15, 14)
	put(0, 7) // no alpha, version 0, no transform, no cache, one set of codes
	// Green, red and blue take 8 bits each.
	for range 3 {
		put(0, 1)
		put(8, 4) // twelve lengths of lengths, of which only the last, that of 8, is not 0
		put(0, 33)
		put(1, 3)
		put(1, 1) // then 256 lengths
		put(3, 3)
		put(254, 8)
	}
	for _, only := range []int{255, 0} { // alpha and distance have one value each
		put(0b101, 3)
		put(only, 8)
	}
	for _, level := range lettered().Pix {
		for i := range 24 {
			put(int(level>>(7-i%8)), 1)
		}
	}
	chunk := func(name string, data []byte) []byte {
		return slices.Concat(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(data))), data, make([]byte, len(data)%2))
	}
	return chunk("RIFF",
		slices.Concat([]byte("WEBP"), chunk("VP8X", []byte{8, 0, 0, 0, 23, 0, 0, 15, 0, 0}),
			chunk("VP8L", stream), chunk("EXIF", tiff)))
}

var containers = map[string]func([]byte) []byte{"JPEG": jpegWith, "PNG": pngWith, "WebP": webpWith}

func TestDecodeTurnsUpright(t *testing.T) {
	// A phone held upright stores 6: its first row is the right side, and its first column the top.
	wants := []string{
		"abc/def", "abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def",
	}
	for name, with := range containers {
		for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
			for orientation, want := range wants {
				img, err := picture.Decode(bytes.NewReader(with(exif(order, orientation))))
				if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				if got := letters(img); got != want {
					t.Errorf("%s, %v, orientation %d: got %s, want %s", name, order, orientation, got, want)
				}
			}
		}
	}
}

func TestDecodeFindsEXIFInUnusualFiles(t *testing.T) {
	tiff := exif(binary.BigEndian, 6)
	prefixed := slices.Concat([]byte("Exif\x00\x00"), tiff)
	for name, file := range map[string][]byte{
		"JPEG with a fill byte before a marker": slices.Insert(jpegWith(tiff), 2, 0xff),
		"WebP with JPEG's prefix":               webpWith(prefixed),
		"PNG with JPEG's prefix":                pngWith(prefixed),
	} {
		if got := letters(must(picture.Decode(bytes.NewReader(file)))); got != "da/eb/fc" {
			t.Errorf("%s: got %s, want da/eb/fc", name, got)
		}
	}
}

func TestDecodeIgnoresShortEXIF(t *testing.T) {
	tiff := exif(binary.BigEndian, 6)
	for name, with := range containers {
		for length := range len(tiff) - 4 {
			if img, err := picture.Decode(bytes.NewReader(with(tiff[:length]))); err != nil || letters(img) != "abc/def" {
				t.Errorf("%s with %d bytes of EXIF is not upright: %v", name, length, err)
			}
		}
	}
}

// The files are six squares of 16 pixels, which libwebp encoded at quality 100.
func TestDecodeLossyWebP(t *testing.T) {
	squares := [][3]int{{255, 255, 255}, {0, 0, 0}, {128, 128, 128}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}}
	for name, alpha := range map[string]uint8{"lossy.webp": 255, "lossy-alpha.webp": 200} {
		img := must(picture.Decode(bytes.NewReader(must(os.ReadFile("testdata/" + name)))))
		for i, want := range squares {
			got := color.NRGBAModel.Convert(img.At(16*i+8, 8)).(color.NRGBA)
			r, g, b := int(got.R)-want[0], int(got.G)-want[1], int(got.B)-want[2]
			if max(r, g, b, -r, -g, -b) > 3 || got.A != alpha {
				t.Errorf("%s: square %d is %v, want %v with alpha %d", name, i, got, want, alpha)
			}
		}
	}
}

func TestDecodeKeepsTheCanvasOfAGIF(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	frame := image.NewPaletted(image.Rect(8, 4, 12, 10), color.Palette{red})
	var file bytes.Buffer
	check(t,
		gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 24, Height: 16}}))
	img := must(picture.Decode(&file))
	if img.Bounds() != image.Rect(0, 0, 24, 16) || img.At(8, 4) != red || img.At(7, 4) != (color.RGBA{}) {
		t.Errorf("the picture is %v, with %v in the frame and %v beside it", img.Bounds(), img.At(8, 4), img.At(7, 4))
	}
}

func TestDecodeRefuses(t *testing.T) {
	huge := slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", []byte{0, 0, 0x27, 0x10, 0, 0, 0x27, 0x10, 8, 2, 0, 0, 0}))
	for want, file := range map[string][]byte{
		"not a PNG, JPEG":            []byte("1 2 3/4 0 5/7 8 6"),
		"convert it":                 nil,
		"10000x10000, which is more": huge,
		"is animated":                must(os.ReadFile("testdata/animated.webp")),
		"cannot be decoded":          pngWith(nil)[:70],
	} {
		if _, err := picture.Decode(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	var file bytes.Buffer
	check(f, gif.Encode(&file, lettered(), nil))
	f.Add(file.Bytes())
	for _, with := range containers {
		f.Add(with(exif(binary.LittleEndian, 6)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if header, _, err := image.DecodeConfig(bytes.NewReader(file)); err == nil && int64(header.Width)*int64(header.Height) > 1<<18 {
			t.Skip("too slow to fuzz")
		}
		if img, err := picture.Decode(bytes.NewReader(file)); err == nil && img.Bounds().Empty() {
			t.Errorf("there is no error, and the picture is %v", img.Bounds())
		}
	})
}

// FuzzEXIF puts any bytes where a sound picture has its EXIF data.
func FuzzEXIF(f *testing.F) {
	f.Add(exif(binary.LittleEndian, 6))
	f.Add(exif(binary.BigEndian, 3))
	f.Fuzz(func(t *testing.T, tiff []byte) {
		tiff = tiff[:min(len(tiff), 60_000)]
		for name, with := range containers {
			img, err := picture.Decode(bytes.NewReader(with(tiff)))
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if size := img.Bounds().Size(); size != image.Pt(24, 16) && size != image.Pt(16, 24) {
				t.Errorf("%s became %v", name, size)
			}
		}
	})
}
