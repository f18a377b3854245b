"""The detectors, each timed up to its list on the CPU."""

from typing import Any, Callable, Iterator

import cv2
import numpy as np

import texeleye
from measure import Bench, Peer, Row, Size, describe
from texeleye.image import Array

DEGREE = np.pi / 180
Check = Callable[[list[Any], Any], str]


def row(
    bench: Bench,
    text: str,
    frame: Array,
    opencv: Callable[[], Any],
    target: float,
    check: Check,
    about: str = "",
) -> Row:
    pipeline, out = texeleye.Pipeline(text), texeleye.Image()
    pipeline.apply(frame, out)
    note = check(pipeline.results[text.split(":")[0]], opencv())
    return Row(
        text,
        describe(frame) + about,
        bench.time_pipeline(text, frame),
        [Peer("OpenCV", bench.time(opencv, warm=True), target)],
        bench.time(lambda: pipeline.apply(frame, out)),
        note,
    )


def same(ours: set[Any], theirs: set[Any]) -> str:
    return f"the same {len(ours)}" if ours == theirs else f"WRONG: {len(ours ^ theirs)} differ"


def counts(ours: list[Any], theirs: Any) -> str:
    return f"{len(ours)} found, and {0 if theirs is None else theirs.size // theirs.shape[-1]}"


def check_lines(ours: list[Any], theirs: Any) -> str:
    def is_near(line: Any, rho: float, theta: float) -> bool:
        turns = round((line["theta"] - theta) / np.pi)
        apart = abs(line["theta"] - theta - turns * np.pi) / DEGREE
        return bool(apart < 3.01 and abs(line["rho"] * (-1) ** turns - rho) < 3.01)

    best = theirs.reshape(-1, 2)[:20]
    near = sum(any(is_near(line, rho, theta) for line in ours) for rho, theta in best)
    return "WRONG: " * (near < len(best) - 2) + f"{near} of OpenCV's best {len(best)}"


def check_blobs(ours: list[Any], theirs: Any) -> str:
    return same({(*b["box"], b["area"]) for b in ours}, set(map(tuple, theirs[2][1:].tolist())))


def check_corners(ours: list[Any], theirs: Any) -> str:
    return same({(c["x"], c["y"], c["score"]) for c in ours}, {(*k.pt, k.response) for k in theirs})


def edge_map(grey: Array, density: float) -> Array:
    """The strongest gradients, so that this part of the pixels is set."""
    length = np.hypot(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return np.asarray((length > np.quantile(length, 1 - density)) * 255, np.uint8)


def edge_rows(bench: Bench, grey: Array, density: float, target: float) -> Iterator[Row]:
    edges, about = edge_map(grey, density), f", {density:.0%} set"
    votes, labels = int(len(grey) * (0.1 + 2 * density)), np.empty(grey.shape, np.int32)
    yield row(
        bench,
        f"lines:votes={votes}",
        edges,
        lambda: cv2.HoughLines(edges, 1, DEGREE, votes),
        target,
        check_lines,
        about,
    )
    yield row(
        bench,
        "segments:min_length=50:max_gap=3:max=10000",
        edges,
        lambda: cv2.HoughLinesP(edges, 1, DEGREE, 25, None, 50, 3),
        2,
        counts,
        about,
    )
    yield row(
        bench,
        "blobs:max=100000",
        edges,
        lambda: cv2.connectedComponentsWithStats(edges, labels),
        2,
        check_blobs,
        about,
    )


def circle_row(bench: Bench, grey: Array, about: str) -> Row:
    """Beside the faster of OpenCV's methods, each with the blur and settings that its docs give."""
    blurred = np.empty_like(grey)

    def opencv(method: int, dp: float, edge: float, centre: float) -> Any:
        cv2.GaussianBlur(grey, (7, 7), 1.5, blurred)
        return cv2.HoughCircles(blurred, method, dp, 20, None, edge, centre, 15, 60)

    text = "circles:min_radius=15:max_radius=60"
    result = row(
        bench, text, grey, lambda: opencv(cv2.HOUGH_GRADIENT, 1, 100, 30), 4, counts, about
    )
    other = bench.time(lambda: opencv(cv2.HOUGH_GRADIENT_ALT, 1.5, 300, 0.9), warm=True)
    result.peers.append(Peer("its ALT method", other, 4))
    return result


def rows_for(bench: Bench, size: Size) -> Iterator[Row]:
    grey = bench.photo(size, colour=False)
    yield from edge_rows(bench, grey, 0.14, 10)
    yield from edge_rows(bench, grey, 0.02, 2)
    fast = cv2.FastFeatureDetector.create(20)
    text = "corners:threshold=20:max=100000"
    yield row(bench, text, grey, lambda: fast.detect(grey), 2, check_corners)
    yield circle_row(bench, grey, ", street")
    if bench.data.is_dir():
        coins = cv2.imread(str(bench.data / "photos/coins.png"), cv2.IMREAD_GRAYSCALE)
        coins = np.tile(cv2.resize(coins, (640, 480)), (size[1] // 480 + 1, size[0] // 640 + 1))
        yield circle_row(bench, np.ascontiguousarray(coins[: size[1], : size[0]]), ", coins")


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        yield from rows_for(bench, size)
