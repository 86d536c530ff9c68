//go:build !(amd64 || arm64) || purego

package score

func (b *Board) shift(first, tile int, vertical bool, from, onto tokenOffset) int32 {
	return b.shiftPlain(first, tile, vertical, from, onto)
}
