"""Gives the package its version, the wheel the slide command, and the source distribution that command's Go source.

The command is compiled for GOOS and GOARCH, which are this machine's by default, unless SLIDE_WHEEL_BINARY
names one that has been. The licences of all that it links go with it.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.version import Version

HERE = Path(__file__).parent
# The Go module is in the folder "go" of a source distribution, and above this folder in a checkout.
MODULE = HERE / "go" if (HERE / "go").is_dir() else HERE.parent

RELEASE = re.compile(r"v?\d+\.\d+\.\d+(-(alpha|beta|rc)\.?\d*)?")

# This template has "go list" print every file that a package is built from, on any system.
SOURCES = "".join(
    "{{range ." + kind + '}}{{$.Dir}}/{{.}}{{"\\n"}}{{end}}'
    for kind in ("GoFiles", "IgnoredGoFiles", "SFiles", "HFiles", "IgnoredOtherFiles", "EmbedFiles")
)

# The command is linked statically, so on Linux any C library will do.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def run(*command: str, **settings: str) -> str:
    return subprocess.check_output(command, cwd=MODULE, env={**os.environ, **settings}, encoding="utf-8")


def package_version() -> str:
    """Returns SLIDE_VERSION if that is a release's, or else a version that rises with each commit.

    The tag v1.0.0-rc.1 is 1.0.0rc1, which comes before 1.0.0, and the fifth commit after it is 1.0.0rc1.post5+gHASH.
    """
    if RELEASE.fullmatch(given := os.environ.get("SLIDE_VERSION", "")):
        return str(Version(given))
    if not (MODULE / ".git").exists():
        return "0.dev0"
    tag = max(filter(RELEASE.fullmatch, run("git", "tag", "--merged").split()), key=Version, default=None)
    commits = int(run("git", "rev-list", "--count", f"{tag}..HEAD" if tag else "HEAD"))
    commit = run("git", "rev-parse", "--short", "HEAD").strip()
    return str(Version(tag or "0")) + (f".post{commits}+g{commit}" if commits else "")


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if self.target_name == "sdist":
            self.add_source(build_data)
        else:
            self.add_command(build_data)

    def add_source(self, build_data: dict[str, Any]) -> None:
        listed = run("go", "list", "-f", SOURCES, "./...").splitlines()
        for file in (MODULE / name for name in ("go.mod", "go.sum", "LICENSE", *listed)):
            if file.is_file() and not file.name.endswith("_test.go"):
                build_data["force_include"][str(file)] = f"go/{file.resolve().relative_to(MODULE.resolve()).as_posix()}"

    def add_command(self, build_data: dict[str, Any]) -> None:
        platform = "/".join(run("go", "env", "GOOS", "GOARCH").split())
        if platform not in PLATFORMS:
            raise RuntimeError(f"there is no wheel for {platform}; there is for {', '.join(PLATFORMS)}")
        name = "slide.exe" if platform.startswith("windows") else "slide"
        binary = os.environ.get("SLIDE_WHEEL_BINARY")
        if not binary:
            binary = str(Path(self.scratch.name, name))
            run("go", "build", "-ldflags=-s -w", "-o", binary, "./cmd/slide", CGO_ENABLED="0")
        licences = Path(self.scratch.name, "licences.txt")
        run("go", "run", "./tools/licences", "-o", str(licences), "./cmd/slide", GOOS="", GOARCH="")

        build_data.update(pure_python=False, tag=f"py3-none-{PLATFORMS[platform]}")
        build_data["force_include"][binary] = f"slide/{name}"
        build_data["extra_metadata"][str(licences)] = licences.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
