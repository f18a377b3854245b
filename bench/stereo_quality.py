#!/usr/bin/python3
"""Prints the share of wrong disparities beside SGBM's, on the data set's pairs and altered ones."""

import argparse
import os
import sys
from pathlib import Path
from typing import Iterator

import cv2
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "python"))

from suites.stereo import PAIRS, Sgbm, load_pair, wrong  # noqa: E402
from texeleye.image import Array  # noqa: E402
from texeleye.stereo import Stereo  # noqa: E402

Pair = tuple[Array, Array, Array, int]


def to_bytes(levels: Array) -> Array:
    return np.asarray(np.clip(np.rint(levels), 0, 255), np.uint8)


def altered(left: Array, right: Array, truth: Array, count: int) -> Iterator[tuple[str, Pair]]:
    noise = np.random.default_rng(1).normal(0, 5, (2, *left.shape))
    greys = [
        cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)[..., None].repeat(3, 2) for view in (left, right)
    ]
    yield "right view 20% darker", (left, to_bytes(0.8 * right), truth, count)
    yield "noise of sigma 5", (to_bytes(left + noise[0]), to_bytes(right + noise[1]), truth, count)
    yield "grey", (greys[0], greys[1], truth, count)
    yield "upside down", (left[::-1].copy(), right[::-1].copy(), truth[::-1], count)


def sgbm_wrong(pair: Pair, tolerance: float) -> float:
    """In the better of its default and 3-way modes."""
    left, right, truth, count = pair
    shares = []
    for mode in (cv2.STEREO_SGBM_MODE_SGBM, cv2.STEREO_SGBM_MODE_SGBM_3WAY):
        matcher = Sgbm(left, right, count, mode)
        matcher()
        shares.append(wrong(matcher.disparity(), truth, tolerance))
    return min(shares)


def match(pair: Pair, fast: bool = False, **options: int) -> Array:
    return Stereo(fast=fast, context=None, disparities=pair[3], **options)(*pair[:2], bgr=True)


def beside_sgbm(pair: Pair, tolerance: float = 1, fast: bool = False) -> str:
    ours = wrong(match(pair, fast), pair[2], tolerance)
    return f"{ours:.2f} ({sgbm_wrong(pair, tolerance):.2f})"


def column(pair: Pair) -> dict[str, str]:
    cells = {"default settings": beside_sgbm(pair)}
    cells["wrong by more than half a pixel"] = beside_sgbm(pair, tolerance=0.5)
    cells.update((name, beside_sgbm(other)) for name, other in altered(*pair))
    cells["`--fast`"] = beside_sgbm(pair, fast=True)
    sparse, truth = match(pair, min_confidence=32, speckle_size=100), pair[2]
    kept = np.isfinite(sparse)
    share = 100 * kept[truth > 0].mean()
    cells["`--sparse`"] = f"{wrong(sparse, truth * kept):.2f} of the {share:.0f}% kept"
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data = os.environ.get("TEXELEYE_DATA", ROOT / "../shared/data")
    parser.add_argument("--data", type=Path, default=data, help="the data set")
    arguments = parser.parse_args()
    columns = [column(load_pair(arguments.data, name)) for name in PAIRS]
    print("| |", " | ".join(name.title() for name in PAIRS), "|")
    print("|---" * (len(PAIRS) + 1) + "|")
    for row in columns[0]:
        print(f"| {row} |", " | ".join(cells[row] for cells in columns), "|")


if __name__ == "__main__":
    main()
