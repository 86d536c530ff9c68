import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from packaging.version import Version


@pytest.fixture
def version(tmp_path, monkeypatch):
    """Makes a checkout to work in, and returns a function that gives the package's version there."""
    monkeypatch.delenv("SLIDE_VERSION", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "python").mkdir()
    hook = shutil.copy(Path(__file__).parents[1] / "hatch_build.py", tmp_path / "python")
    git("init", "-q")
    return runpy.run_path(hook)["package_version"]


def git(*args):
    subprocess.check_call(["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *args])


def test_the_version_rises_with_each_commit_and_tag(version):
    versions = []
    for tag in None, None, "v1.0.0-rc.1", None, "v1.0.0-rc.2", "v1.0.0", *[None] * 10, "v1.0.1":
        git(*(["tag", tag] if tag else ["commit", "-q", "--allow-empty", "-m", "More"]))
        versions.append(Version(version()))
        assert not tag or versions[-1] == Version(tag)
    assert versions == sorted(set(versions))


def test_a_release_is_told_its_version(version, monkeypatch):
    git("commit", "-q", "--allow-empty", "-m", "First")
    monkeypatch.setenv("SLIDE_VERSION", "1.0.0-rc.1")
    assert version() == "1.0.0rc1"
    monkeypatch.setenv("SLIDE_VERSION", "1.2.3-SNAPSHOT-abc")
    assert version().startswith("0.post1+g")
