package picture

// The orientation is read by hand because bep/imagemeta (v1.2.1) misses it, with no error, in
// a JPEG with fill bytes, and in a WebP or PNG whose writer has kept JPEG's "Exif" prefix.

import (
	"bytes"
	"encoding/binary"
)

const exifPrefix = "Exif\x00\x00"

// orientation returns a file's EXIF orientation, from 1 to 8. It is 1, upright, if the
// data is absent or damaged, which is no reason to refuse a picture.
func orientation(file []byte) int {
	var tiff []byte
	switch {
	case bytes.HasPrefix(file, []byte("\xff\xd8")):
		tiff = jpegEXIF(file)
	case bytes.HasPrefix(file, []byte("\x89PNG")):
		tiff = pngEXIF(file)
	case bytes.HasPrefix(file, []byte("RIFF")):
		tiff = webpEXIF(file)
	}
	return tiffOrientation(bytes.TrimPrefix(tiff, []byte(exifPrefix)))
}

// span returns the bytes between two offsets, or as many of them as there are.
func span(data []byte, from, to int64) []byte {
	to = min(to, int64(len(data)))
	return data[min(from, to):to]
}

// after returns the bytes from an offset on, if any.
func after(data []byte, offset int64) []byte { return span(data, offset, int64(len(data))) }

// jpegEXIF walks the segments before the pixels: 0xff, a marker, and a length that
// counts itself.
func jpegEXIF(file []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for rest := after(file, 2); len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		if rest[1] == 0xff { // a fill byte before a marker
			rest = rest[1:]
			continue
		}
		end := 2 + int64(binary.BigEndian.Uint16(rest[2:]))
		if body := span(rest, 4, end); rest[1] == app1 && bytes.HasPrefix(body, []byte(exifPrefix)) {
			return body
		}
		rest = after(rest, end)
	}
	return nil
}

// pngEXIF walks the chunks: a length, a name, the data and a checksum.
func pngEXIF(file []byte) []byte {
	for rest := after(file, 8); len(rest) >= 8; {
		end := 8 + int64(binary.BigEndian.Uint32(rest))
		if string(rest[4:8]) == "eXIf" {
			return span(rest, 8, end)
		}
		rest = after(rest, end+4)
	}
	return nil
}

// webpEXIF walks the chunks: a name, a length, and the data padded to an even length.
func webpEXIF(file []byte) []byte {
	for rest := after(file, 12); len(rest) >= 8; {
		end := 8 + int64(binary.LittleEndian.Uint32(rest[4:]))
		if string(rest[:4]) == "EXIF" {
			return span(rest, 8, end)
		}
		rest = after(rest, end+end%2)
	}
	return nil
}

// tiffOrientation looks in the first directory, whose entries are a tag, a type, a count
// and a value.
func tiffOrientation(tiff []byte) int {
	const tag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder
	switch string(tiff[:4]) {
	case "II*\x00":
		order = binary.LittleEndian
	case "MM\x00*":
		order = binary.BigEndian
	default:
		return 1
	}
	directory := after(tiff, int64(order.Uint32(tiff[4:])))
	if len(directory) < 2 {
		return 1
	}
	entries := span(directory, 2, 2+entrySize*int64(order.Uint16(directory)))
	for ; len(entries) >= entrySize; entries = entries[entrySize:] {
		if value := int(order.Uint16(entries[8:])); order.Uint16(entries) == tag && value >= 1 && value <= 8 {
			return value
		}
	}
	return 1
}
