"""Stereo matching beside OpenCV's SGBM, in time and in the share of wrong pixels."""

from pathlib import Path
from typing import Iterator

import cv2
import numpy as np

import texeleye
from measure import Bench, Peer, Row, describe
from texeleye.image import Array
from texeleye.stereo import Stereo

# The disparities to try, and what truth.png is multiplied by.
PAIRS = {"tsukuba": (16, 16), "cones": (64, 4), "motorcycle": (64, 256)}


def load_pair(data: Path, name: str) -> tuple[Array, Array, Array, int]:
    """The two views in BGR, the true disparities, and how many to try."""
    disparities, scale = PAIRS[name]
    folder = data / "stereo" / name
    left, right = (cv2.imread(str(folder / f"{side}.png")) for side in ("left", "right"))
    truth = cv2.imread(str(folder / "truth.png"), cv2.IMREAD_ANYDEPTH) / scale
    return left, right, truth, disparities


def wrong(disparity: Array, truth: Array, tolerance: float = 1) -> float:
    """The percentage of pixels with known truth that are unknown or too far from it."""
    return 100 * float(np.mean(~(np.abs(disparity - truth) <= tolerance)[truth > 0]))


def from_left(found: Array) -> Array:
    """Each negative value becomes the last one before it that is not, or NaN."""
    columns = np.maximum.accumulate(np.where(found >= 0, np.arange(found.shape[1]), 0), axis=1)
    filled = np.take_along_axis(found, columns, axis=1)
    return np.where(filled >= 0, filled, np.nan)


class Sgbm:
    """On grey images, which is its faster way, padded so that the left edge is matched too."""

    def __init__(self, left: Array, right: Array, disparities: int, mode: int) -> None:
        self.margin = disparities
        self.pair = [
            cv2.copyMakeBorder(
                cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), 0, 0, disparities, 0, cv2.BORDER_REPLICATE
            )
            for image in (left, right)
        ]
        self.matcher = cv2.StereoSGBM_create(
            0, disparities, 3, P1=72, P2=288, disp12MaxDiff=1, uniquenessRatio=5, mode=mode
        )
        self.out = np.empty(self.pair[0].shape[:2], np.int16)

    def __call__(self) -> None:
        self.matcher.compute(*self.pair, self.out)

    def disparity(self) -> Array:
        """With speckles removed and holes filled from the background, which is not timed."""
        found = self.out[:, self.margin :].copy()
        cv2.filterSpeckles(found, -16, 100, 16)
        return np.asarray(np.fmin(from_left(found), from_left(found[:, ::-1])[:, ::-1]) / 16)


def rows_for(bench: Bench, name: str) -> Iterator[Row]:
    left, right, truth, disparities = load_pair(bench.data, name)
    pair, out = [texeleye.Image(image, bgr=True) for image in (left, right)], texeleye.Image()

    sgbm = Sgbm(left, right, disparities, cv2.STEREO_SGBM_MODE_SGBM)
    three_way = Sgbm(left, right, disparities, cv2.STEREO_SGBM_MODE_SGBM_3WAY)
    peers = [Peer("SGBM", bench.time(sgbm), 2), Peer("SGBM 3-way", bench.time(three_way), 2)]
    theirs = ", ".join(f"{wrong(peer.disparity(), truth):.2f}%" for peer in (sgbm, three_way))
    for fast in (False, True):
        stereo = Stereo(fast=fast, disparities=disparities)
        yield Row(
            f"stereo, {name}" + ", fast" * fast,
            describe(left),
            bench.time_gpu(lambda: stereo.apply(pair[0], pair[1], out)),
            peers,
            bench.time(lambda: stereo.apply(left, right, out, bgr=True).numpy()),
            f"{wrong(stereo.run(pair[0], pair[1]), truth):.2f}% bad; peers {theirs}",
        )


def rows(bench: Bench) -> Iterator[Row]:
    for name in PAIRS if (bench.data / "stereo").is_dir() else ():
        yield from rows_for(bench, name)
