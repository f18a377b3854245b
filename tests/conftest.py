"""Fixtures for the tests of the command and of the Python package."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("BUILD", "build")

os.environ["TEXELEYE_LIBRARY_DIR"] = str(BUILD)
sys.path.insert(0, str(ROOT / "python"))

# These need the virtual devices of tests/tools/vm-run.
collect_ignore = ["vm"]

# Python cannot load a library that was built with the sanitizers.
if "-fsanitize" in (BUILD / "generated/settings").read_text():
    collect_ignore.append("python")


class Outcome:
    def __init__(self, process):
        self.status = process.returncode
        self.output = process.stdout
        self.messages = process.stderr.decode(errors="replace")

    @property
    def results(self):
        return [json.loads(line) for line in self.output.splitlines()]


@pytest.fixture
def build():
    return BUILD


@pytest.fixture
def texeleye(tmp_path):
    """Runs the command in the test's own folder, and checks its exit status."""

    def run(*arguments, status=0, stdin=b""):
        command = [BUILD / "texeleye", *map(str, arguments)]
        outcome = Outcome(
            subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, timeout=600)
        )
        assert outcome.status == status, outcome.messages
        return outcome

    return run


@pytest.fixture
def thorough():
    if os.environ.get("THOROUGH") != "1":
        pytest.skip("it is long, so it needs THOROUGH=1")


@pytest.fixture
def data():
    folder = ROOT / os.environ.get("TEXELEYE_DATA", "../shared/data")
    if not folder.is_dir():
        pytest.skip("it needs the data set")
    return folder
