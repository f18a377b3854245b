"""Non-local means. bench/denoise_quality.py has the picture quality."""

import time
from typing import Iterator

import cv2
import numpy as np

import texeleye
from measure import Bench, Peer, Row, describe
from texeleye.image import Array

SIGMA = 25


def rows_for(bench: Bench, frame: Array) -> Iterator[Row]:
    theirs = cv2.fastNlMeansDenoising(frame[:64], None, SIGMA)  # Starts its threads.
    theirs = np.empty_like(frame)
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        cv2.fastNlMeansDenoising(frame, theirs, SIGMA)
        seconds.append(time.perf_counter() - start)

    for text in (f"denoise:h={SIGMA}", "denoise"):
        pipeline = texeleye.Pipeline(text)
        ours = pipeline.run(frame)
        plain = text != "denoise"
        error = np.abs(ours.astype(int) - theirs)
        note = f"{100 * np.mean(error > 0):.2f}% differ, by at most {error.max()}"
        yield Row(
            text,
            describe(frame),
            bench.time_pipeline(text, frame),
            [Peer("OpenCV", 1000 * float(np.median(seconds)), 20)],
            bench.time(lambda: pipeline.run(frame, ours)),
            "" if not plain else f"WRONG: {note}" if error.max() > 2 else note,
        )


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        photo = bench.photo(size)
        noise = np.random.default_rng(1).normal(0, SIGMA, photo.shape)
        yield from rows_for(bench, np.clip(np.rint(photo + noise), 0, 255).astype(np.uint8))
