package mem

import "testing"

func TestFormat(t *testing.T) {
	for bytes, want := range map[float64]string{
		0: "0 B", 1000: "1000 B", 1 << 10: "1 KiB", 1 << 20: "1 MiB", 1 << 30: "1 GiB",
		1 << 40: "1 TiB", 1 << 50: "1 PiB", 1 << 60: "1 EiB",
		3 << 19: "1.5 MiB", 100 << 20: "100 MiB", 1 << 64: "16 EiB", 1e24: "8.7e+05 EiB",
	} {
		if got := Format(bytes); got != want {
			t.Errorf("%v is written %s, want %s", bytes, got, want)
		}
	}
}
