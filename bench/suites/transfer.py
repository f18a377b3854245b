"""The main job with upload and readback, through C and Python, and the cost of a call."""

import time
from typing import Iterator

import cv2
import numpy as np

import texeleye
from measure import Bench, Peer, Row, Size, Work, describe
from suites.basics import SobelLength

JOB = "gaussian:size=5,sobel,threshold"


def cpu_ms(work: Work, seconds: float) -> float:
    """The CPU time of all threads for one call."""
    calls, start, cpu_start = 0, time.perf_counter(), time.process_time()
    while time.perf_counter() - start < seconds:
        work()
        calls += 1
    return 1000 * (time.process_time() - cpu_start) / calls


def main_job(bench: Bench, size: Size) -> Iterator[Row]:
    frame = bench.photo(size, colour=False)
    blurred, out, sobel = np.empty_like(frame), np.empty_like(frame), SobelLength(frame.shape)

    def opencv() -> None:
        cv2.GaussianBlur(frame, (5, 5), 0, blurred)
        sobel(blurred, out)
        cv2.threshold(out, 127, 255, cv2.THRESH_BINARY, out)

    peer = Peer("OpenCV", bench.time(opencv), 2)
    peer_cpu = Peer("OpenCV", cpu_ms(opencv, 4 * bench.seconds))
    pipeline, name = texeleye.Pipeline(JOB), describe(frame)
    agreement = f"{100 * np.mean(pipeline.run(frame) != out):.2f}% differ"
    python_ms = bench.time(lambda: pipeline.run(frame, out))
    transfer, job = bench.program("stream", *size, 4 * bench.seconds, JOB)
    slower_part = Peer("transfer or compute", max(transfer["round_trip"], job["compute"]), 1 / 1.2)

    yield Row("upload and readback, C", name, transfer["round_trip"])
    yield Row("main job with transfers, C", name, job["round_trip"], [peer])
    yield Row("main job with transfers, Python", name, python_ms, [peer], note=agreement)
    yield Row("main job streamed, C", name, job["streamed"], [peer, slower_part])
    yield Row("main job streamed, CPU time", name, job["streamed_cpu"], [peer_cpu])


def call_costs(bench: Bench) -> Iterator[Row]:
    """On an image so small that the GPU's share vanishes."""
    frame = np.zeros((4, 4), np.uint8)
    pipeline, out = texeleye.Pipeline("sobel"), frame.copy()
    in_c = bench.program("stream", 4, 4, bench.seconds, "sobel")[1]
    yield Row("one pass, C, the driver included", "4x4", in_c["compute"], [Peer("5 us", 0.005, 1)])
    for work, ms, c_ms in [
        ("one pass, Python", bench.time_pipeline("sobel", frame), in_c["compute"]),
        (
            "array to array, Python",
            bench.time(lambda: pipeline.run(frame, out)),
            in_c["round_trip"],
        ),
    ]:
        yield Row(work, "4x4", ms, [Peer("C", c_ms), Peer("C + 20 us", c_ms + 0.02, 1)])


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        yield from main_job(bench, size)
    yield from call_costs(bench)
