"""The everyday filters."""

import tempfile
from pathlib import Path
from typing import Iterator

import cv2
import numpy as np

from measure import Bench, Row
from texeleye.image import Array

SHARPEN = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]], np.float32)
TILT = np.array([[1, 0.2, -20], [0, 1.1, 5], [0, 0.0002, 1]])
DISTORTION = np.array([[-0.27, -0.04, 0.0018, -0.0003, 0.24]])
RESIZING = {"bilinear": cv2.INTER_LINEAR, "nearest": cv2.INTER_NEAREST, "area": cv2.INTER_AREA}


def windows(bench: Bench, frame: Array) -> Iterator[Row]:
    row = bench.filter_row
    yield row("canny:low=50:high=150", frame, lambda out: cv2.Canny(frame, 50, 150, out), 4, 0)
    for n, target in [(3, 4), (5, None)]:
        yield row(f"median:size={n}", frame, lambda out: cv2.medianBlur(frame, n, out), target, 0)
    for n in (3, 5, 15, 51):
        yield row(f"box:size={n}", frame, lambda out: cv2.blur(frame, (n, n), out), None, 0)
    for n in (3, 5, 15):
        square = np.ones((n, n), np.uint8)
        yield row(f"erode:size={n}", frame, lambda out: cv2.erode(frame, square, out), None, 0)
    square = np.ones((3, 3), np.uint8)
    yield row("open", frame, lambda out: cv2.morphologyEx(frame, cv2.MORPH_OPEN, square, out))
    for n in (5, 9):
        text = f"bilateral:size={n}"
        yield row(text, frame, lambda out: cv2.bilateralFilter(frame, n, 30, 3, out))
    sharpen = "convolve:kernel=[0,-1,0,-1,5,-1,0,-1,0]"
    yield row(sharpen, frame, lambda out: cv2.filter2D(frame, -1, SHARPEN, out))
    if frame.ndim == 2:
        how = (255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 11, 5)
        yield row("adaptive", frame, lambda out: cv2.adaptiveThreshold(frame, *how, out))


def undistort(bench: Bench, frame: Array) -> Row:
    """OpenCV gets its fastest way: a fixed-point map that is made beforehand."""
    height, width = frame.shape[:2]
    camera = np.array([[0.84 * width, 0, width / 2], [0, 0.84 * width, height / 2], [0, 0, 1]])
    size = (width, height)
    maps = cv2.initUndistortRectifyMap(camera, DISTORTION, None, camera, size, cv2.CV_16SC2)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lens.yaml"
        path.write_text(f"K: {camera.tolist()}\nD: {DISTORTION.tolist()}\n")
        row = bench.filter_row(
            f"undistort:calibration={path}",
            frame,
            lambda out: cv2.remap(frame, *maps, cv2.INTER_LINEAR, out),
            target=8,
            tolerance=2,
        )
    row.work = "undistort"
    return row


def geometry(bench: Bench, frame: Array) -> Iterator[Row]:
    row = bench.filter_row
    height, width = frame.shape[:2]
    yield undistort(bench, frame)
    for method, tenths in [("bilinear", 5), ("bilinear", 7), ("nearest", 7), ("area", 3)]:
        size = (width * tenths // 10, height * tenths // 10)
        resized = row(
            f"resize:width={size[0]}:height={size[1]}:method={method}",
            frame,
            lambda out: cv2.resize(frame, size, out, interpolation=RESIZING[method]),
        )
        resized.work = f"resize:method={method}, to {10 * tenths}%"
        yield resized
    yield row("crop:x=33:y=20", frame, lambda out: np.copyto(out, frame[20:, 33:]))
    yield row("flip", frame, lambda out: cv2.flip(frame, 1, out))
    yield row("rotate", frame, lambda out: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE, out))
    # OpenCV 4 rounds positions to 1/32 pixel, which is up to 8 levels at a hard edge.
    yield row(
        "warp:matrix=[1,0.2,-20,0,1.1,5,0,0.0002,1]",
        frame,
        lambda out: cv2.warpPerspective(frame, TILT, (width, height), out),
        tolerance=8,
    )


def pixels(bench: Bench, frame: Array, colour: Array) -> Iterator[Row]:
    row = bench.filter_row
    hsv, mean, level = np.empty_like(colour), frame.astype(np.float32), frame.copy()

    def mask(out: Array) -> None:
        cv2.inRange(cv2.cvtColor(colour, cv2.COLOR_RGB2HSV, hsv), (20, 40, 0), (70, 255, 255), out)

    def motion(out: Array) -> None:
        cv2.absdiff(frame, cv2.convertScaleAbs(mean, level), out)
        cv2.accumulateWeighted(frame, mean, 0.05)

    yield row("hsv:min_hue=20:max_hue=70:min_saturation=40", colour, mask, None, 0)
    yield row("difference:with=input", frame, lambda out: cv2.absdiff(frame, frame, out))
    yield row(
        "blend:with=input", frame, lambda out: cv2.addWeighted(frame, 0.5, frame, 0.5, 0, out)
    )
    yield row("background:output=difference", frame, motion)


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        frame = bench.photo(size)
        yield from windows(bench, frame)
        yield from geometry(bench, frame)
        yield from pixels(bench, frame, bench.photo(size, colour=True))
