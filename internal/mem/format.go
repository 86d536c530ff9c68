package mem

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
)

// Format writes a number of bytes for people, such as "1.4 MiB" or "4 GiB". It takes a float because
// the need of a census can pass any integer.
func Format(bytes float64) string {
	if bytes >= 1<<64 {
		return fmt.Sprintf("%.2g EiB", bytes/humanize.EiByte)
	}
	return strings.Replace(humanize.IBytes(uint64(bytes)), ".0 ", " ", 1)
}
