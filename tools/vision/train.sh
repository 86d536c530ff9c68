#!/usr/bin/env bash
# Trains the networks that read pictures: those that are named, or all four. It needs Go, Debian's apt-get and
# micromamba. The fonts and PyTorch are kept in the user's cache, and are not installed.
set -euo pipefail
cd "$(dirname "$0")"
cache="${XDG_CACHE_HOME:-$HOME/.cache}/slide-vision"

mkdir -p "$cache/fonts"
while read -r package; do
	[ -d "$cache/fonts/$package" ] && continue
	(cd "$cache" && apt-get download -qq "$package" && dpkg -x "$package"_*.deb "fonts/$package" && rm "$package"_*.deb)
done <fonts.txt
[ -d "$cache/python" ] || micromamba create -y -q -p "$cache/python" -c conda-forge python=3.12 pytorch-cpu=2.13 numpy
go build -o "$cache/vision" .

# Otherwise each batch gives its memory back to the system, and the next asks for it again.
export MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=4000000000
[ $# -gt 0 ] || set -- number-finder number-reader cell-finder cell-reader
for network; do
	"$cache/python/bin/python" train.py "$network" "../../internal/vision/model/weights/$network.bin" \
		< <("$cache/vision" "$network" "$cache/fonts")
done
