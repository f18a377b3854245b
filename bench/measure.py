"""The method behind every figure: warm, the median of repeats, and the GPU drained."""

import functools
import json
import os
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Optional

import cv2
import numpy as np

import texeleye
from texeleye.image import Array

OPENCV_THREADS = 4  # As many as a Pi has.
Work = Callable[[], object]
Size = tuple[int, int]


@dataclass
class Peer:
    name: str
    ms: float
    target: Optional[float] = None  # How many times as fast as this peer we aim to be.


@dataclass
class Row:
    work: str
    size: str
    ms: float
    peers: list[Peer] = field(default_factory=list)
    transfer_ms: Optional[float] = None  # The same work with upload and readback.
    note: str = ""  # What checking the result found.
    copy_ms: Optional[float] = None  # If given, coming within 1.5x of it also meets the target.

    @property
    def shortfall(self) -> float:
        """Above 1 if a target is missed."""
        worst = max((p.target * self.ms / p.ms for p in self.peers if p.target), default=0.0)
        return min(worst, self.ms / (1.5 * self.copy_ms)) if self.copy_ms else worst


class Clock:
    """A GPU slows its clock while a peer runs, and a short job does not speed it up again."""

    def __init__(self) -> None:
        self.load, self.out = texeleye.Pipeline("median:size=5"), texeleye.Image()
        self.frame = texeleye.Image(np.zeros((2048, 2048), np.uint8))
        self.best = float("inf")

    def is_full(self) -> bool:
        start = time.perf_counter()
        for _ in range(8):
            self.load.apply(self.frame, self.out)
        self.out.context.finish()
        seconds = time.perf_counter() - start
        was_best, self.best = self.best, min(self.best, seconds)
        return abs(seconds / was_best - 1) < 0.05

    def raise_to_full(self) -> None:
        deadline = time.perf_counter() + 1
        on_hardware = not self.out.context.info.software_reason
        while on_hardware and not self.is_full() and time.perf_counter() < deadline:
            pass


_clock = functools.cache(Clock)


@dataclass
class Bench:
    build: Path
    data: Path
    sizes: list[Size]
    colour: bool
    seconds: float  # To spend on each figure.

    def time(self, work: Work, drain: Work = lambda: None, warm: bool = False) -> float:
        """Milliseconds for one call. Calls run in batches, with the queue drained after each."""

        def batch(calls: int) -> float:
            start = time.perf_counter()
            for _ in range(calls):
                work()
            drain()
            return (time.perf_counter() - start) / calls

        first = batch(1)
        if warm and first > self.seconds:
            return 1000 * first
        once = batch(1)
        calls = max(1, min(500, int(self.seconds / 7 / once)))
        repeats = 7 if once < self.seconds else 3
        return 1000 * statistics.median(batch(calls) for _ in range(repeats))

    def time_gpu(self, work: Work) -> float:
        _clock().raise_to_full()
        return self.time(work, texeleye.default_context().finish)

    def time_pipeline(self, text: str, frame: Array) -> float:
        """With the frame already on the GPU."""
        pipeline, source, out = texeleye.Pipeline(text), texeleye.Image(frame), texeleye.Image()
        return self.time_gpu(lambda: pipeline.apply(source, out))

    def photo(self, size: Size, colour: Optional[bool] = None) -> Array:
        """A street picture from the data set, or else a seeded picture of blurred noise."""
        picture = cv2.imread(str(self.data / "photos/building.jpg")) if self.data.is_dir() else None
        if picture is None:
            picture = np.random.default_rng(1).integers(0, 256, (90, 120, 3), dtype=np.uint8)
        grey = not (self.colour if colour is None else colour)
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY if grey else cv2.COLOR_BGR2RGB)
        return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC))

    def filter_row(
        self,
        text: str,
        frame: Array,
        opencv: Callable[[Array], object],
        target: Optional[float] = None,
        tolerance: Optional[int] = 1,
    ) -> Row:
        """A pipeline beside `opencv`, which writes the same picture to the array it is given.

        Without a target, the row aims at twice OpenCV's speed or 1.5x the time of a copy pass.
        """
        pipeline = texeleye.Pipeline(text)
        ours = pipeline.run(frame)
        theirs = np.zeros_like(ours)
        opencv_ms = self.time(lambda: opencv(theirs))
        error = np.abs(ours.astype(int) - theirs)
        note = f"{100 * np.mean(error > 0):.2f}% differ, by at most {error.max()}"
        wrong = tolerance is not None and error.max() > tolerance
        return Row(
            text,
            describe(frame),
            self.time_pipeline(text, frame),
            [Peer("OpenCV", opencv_ms, target or 2)],
            self.time(lambda: pipeline.run(frame, ours)),
            f"WRONG: {note}" if wrong else note,
            None if target else self.time_pipeline("copy", frame),
        )

    def program(self, name: str, *arguments: object) -> list[Any]:
        """Runs one of the C programs of bench/, and reads its JSON lines."""
        command = [os.fspath(self.build / "bench" / name), *map(str, arguments)]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        return [json.loads(line) for line in output.splitlines()]


def describe(frame: Array) -> str:
    return f"{frame.shape[1]}x{frame.shape[0]}" + " colour" * (frame.ndim == 3)
