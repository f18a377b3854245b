"""texeleye sense and recover, and their example."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

# Version 1 of the format. Every later release must read it, and give this picture.
STORED = Path(__file__).parents[1] / "fuzz/seeds/measurements/version-1.txs"
Y, X = np.mgrid[:19, :37]
PIXELS = np.dstack([3 * X + Y, 200 * (X > 20), 250 - 9 * Y]).astype(np.uint8)


@pytest.fixture(autouse=True)
def picture(tmp_path):
    (tmp_path / "a.ppm").write_bytes(b"P6 37 19 255\n" + PIXELS.tobytes())


def error_of(path):
    return np.abs(np.frombuffer(path.read_bytes()[-PIXELS.size :], np.uint8) - 1.0 * PIXELS.ravel())


def test_version_1_is_written_and_read_as_it_always_was(texeleye, tmp_path):
    (result,) = texeleye("sense", "a.ppm", "--rate=0.5", "--seed=7", "-o", "a.txs").results
    assert result["measurements"] == PIXELS.size // 2
    assert (tmp_path / "a.txs").read_bytes() == STORED.read_bytes()
    assert STORED.stat().st_size == 32 + 2 * result["measurements"]
    texeleye("recover", "-", "-o", "b.ppm", stdin=STORED.read_bytes())
    assert error_of(tmp_path / "b.ppm").mean() < 2


@pytest.mark.parametrize(
    "damage, cause",
    [
        (lambda good: b"", "empty"),
        (lambda good: b"P6 1 1 255\nabc", "not a measurement file"),
        (lambda good: good[:20], "cut short"),
        (lambda good: good[:-1], "cut short"),
        (lambda good: good + b"\n", "goes on"),
        (lambda good: good[:8] + b"\2" + good[9:], "version 2"),
        (lambda good: good[:99] + b"\x55" + good[100:], "checksum"),
        (lambda good: good[:12] + (8000).to_bytes(4, "little") * 2 + good[20:], "8000x8000"),
    ],
)
def test_a_bad_file_is_explained_and_harms_no_output(texeleye, tmp_path, damage, cause):
    (tmp_path / "a.txs").write_bytes(damage(STORED.read_bytes()))
    assert cause in texeleye("recover", "a.txs", "-o", "a.ppm", status=1).messages
    assert error_of(tmp_path / "a.ppm").max() == 0


@pytest.mark.parametrize("rate", ["0", "1.5", "nan"])
def test_a_wrong_rate_is_wrong_usage(texeleye, rate):
    assert "rate" in texeleye("sense", "a.ppm", "--rate", rate, "-o", "a.txs", status=2).messages


def test_the_example(build, tmp_path):
    subprocess.run(
        [build / "examples/sense_and_recover", "a.ppm", "b.ppm"], cwd=tmp_path, check=True
    )
    assert error_of(tmp_path / "b.ppm").mean() < 4
