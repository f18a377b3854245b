"""The main job and its stages."""

from typing import Iterator

import cv2
import numpy as np

from measure import Bench, Row, describe
from texeleye.image import Array


class SobelLength:
    """OpenCV's way to the gradient's length, with its buffers made once."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.dx, self.dy, self.length = (np.empty(shape, np.float32) for _ in range(3))

    def __call__(self, frame: Array, out: Array) -> None:
        cv2.Sobel(frame, cv2.CV_32F, 1, 0, self.dx)
        cv2.Sobel(frame, cv2.CV_32F, 0, 1, self.dy)
        cv2.magnitude(self.dx, self.dy, self.length)
        cv2.convertScaleAbs(self.length, out)


def rows_for(bench: Bench, frame: Array, colour: Array) -> Iterator[Row]:
    sobel = SobelLength(frame.shape)
    yield Row("copy", describe(frame), bench.time_pipeline("copy", frame))
    yield bench.filter_row(
        "gray", colour, lambda out: cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY, out)
    )
    yield bench.filter_row("invert", frame, lambda out: cv2.bitwise_not(frame, out))
    yield bench.filter_row(
        "threshold", frame, lambda out: cv2.threshold(frame, 127, 255, cv2.THRESH_BINARY, out)
    )
    for size, target in [(3, 4), (5, None), (11, 10), (41, 15)]:
        # OpenCV rounds its kernel to 8 bits, which can put it 2 levels from the exact value.
        yield bench.filter_row(
            f"gaussian:size={size}",
            frame,
            lambda out: cv2.GaussianBlur(frame, (size, size), 0, out),
            target,
            tolerance=2,
        )
    yield bench.filter_row("sobel", frame, lambda out: sobel(frame, out), 30)


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        yield from rows_for(bench, bench.photo(size), bench.photo(size, colour=True))
