"""Puts the slide command in the wheel, with the licences of all that it links.

It is compiled for GOOS and GOARCH, which are this machine's by default, unless SLIDE_WHEEL_BINARY
names one that has been.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# A trial release has a version such as 1.2.3-SNAPSHOT-abc, of which the end is a "local" part here.
VERSION = os.environ.get("SLIDE_VERSION", "0.dev0").replace("-", "+", 1)

# The command is linked statically, so on Linux any C library will do.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def go(*args: str, **settings: str) -> bytes:
    checkout = Path(__file__).parent.parent
    return subprocess.check_output(["go", *args], cwd=checkout, env={**os.environ, **settings})


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        platform = "/".join(go("env", "GOOS", "GOARCH").decode().split())
        if platform not in PLATFORMS:
            raise RuntimeError(f"there is no wheel for {platform}; there is for {', '.join(PLATFORMS)}")
        self.scratch = tempfile.TemporaryDirectory()
        name = "slide.exe" if platform.startswith("windows") else "slide"
        binary = os.environ.get("SLIDE_WHEEL_BINARY")
        if not binary:
            binary = str(Path(self.scratch.name, name))
            go("build", "-ldflags=-s -w", "-o", binary, "./cmd/slide", CGO_ENABLED="0")
        licences = Path(self.scratch.name, "licences.txt")
        go("run", "./tools/licences", "-o", str(licences), "./cmd/slide", GOOS="", GOARCH="")

        build_data.update(pure_python=False, tag=f"py3-none-{PLATFORMS[platform]}")
        build_data["force_include"][binary] = f"slide/{name}"
        build_data["extra_metadata"][str(licences)] = licences.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
