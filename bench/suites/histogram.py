"""Histograms, what is built on them, and reductions."""

from typing import Callable, Iterator

import cv2
import numpy as np

import texeleye
from measure import Bench, Peer, Row, describe
from texeleye.image import Array


def measuring_row(
    bench: Bench, text: str, frame: Array, opencv: Callable[[], object], target: bool = True
) -> Row:
    """A stage that measures, beside `opencv`, which returns the same numbers."""
    pipeline = texeleye.Pipeline(text)
    pipeline.apply(frame)
    (ours,) = pipeline.results.values()
    if text == "stats":
        channels = ours if frame.ndim == 3 else [ours]
        ours = [[each[key] for key in ("min", "max", "mean", "nonzero")] for each in channels]
    right = np.allclose(np.ravel(ours), np.ravel(np.array(opencv())), rtol=0, atol=1e-6)
    out = texeleye.Image()
    return Row(
        text,
        describe(frame),
        bench.time_pipeline(text, frame),
        [Peer("OpenCV", bench.time(opencv), 2 if target else None)],
        bench.time(lambda: pipeline.apply(frame, out)),
        "equal" if right else "WRONG",
    )


def histograms(frame: Array) -> list[object]:
    channels = range(3 if frame.ndim == 3 else 1)
    return [cv2.calcHist([frame], [channel], None, [256], [0, 256]) for channel in channels]


def totals(planes: list[Array]) -> list[object]:
    return [[*cv2.minMaxLoc(p)[:2], cv2.mean(p)[0], cv2.countNonZero(p)] for p in planes]


def rows_for(bench: Bench, frame: Array, grey: Array) -> Iterator[Row]:
    yield measuring_row(bench, "histogram", frame, lambda: histograms(frame))
    for method in ("gather", "readback"):
        text = f"histogram:method={method}"
        yield measuring_row(bench, text, frame, lambda: histograms(frame), target=False)
    noise = np.random.default_rng(1).integers(0, 256, frame.shape, dtype=np.uint8)
    worst = measuring_row(bench, "histogram", noise, lambda: histograms(noise), target=False)
    worst.work += " of pure noise"
    yield worst

    planes = list(cv2.split(frame))
    yield measuring_row(bench, "stats", frame, lambda: totals(planes))
    yield bench.filter_row("equalize", grey, lambda out: cv2.equalizeHist(grey, out), tolerance=0)
    yield bench.filter_row(
        "threshold:value=otsu",
        grey,
        lambda out: cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU, out),
        tolerance=0,
    )


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        yield from rows_for(bench, bench.photo(size), bench.photo(size, colour=False))
