"""The main job through the command, on a Y4M stream, beside the same loop in OpenCV."""

import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Iterator

import cv2
import numpy as np

from measure import Bench, Peer, Row, describe
from suites.basics import SobelLength
from texeleye.image import Array

JOB = "gray,gaussian:size=5,sobel,threshold"
VIDEO_BYTES = 200 << 20


def write_video(path: Path, luma: Array) -> int:
    height, width = luma.shape
    frame = b"FRAME\n" + luma.tobytes() + b"\x80" * (2 * ((width + 1) // 2) * ((height + 1) // 2))
    count = min(max(VIDEO_BYTES // len(frame), 3), 400)
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F30:1 XCOLORRANGE=FULL\n".encode())
        file.writelines([frame] * count)
    return len(frame)


def time_opencv(path: Path, frame_bytes: int, shape: tuple[int, ...]) -> tuple[float, float, Array]:
    """Milliseconds and CPU milliseconds a frame, and the last picture."""
    record = np.empty(frame_bytes, np.uint8)
    luma = record[len("FRAME\n") :][: shape[0] * shape[1]].reshape(shape)
    out, sobel, count = np.empty(shape, np.uint8), SobelLength(shape), 0
    with path.open("rb") as file:
        file.readline()
        start, cpu_start = time.perf_counter(), time.process_time()
        while file.readinto(record.data) == frame_bytes:
            cv2.GaussianBlur(luma, (5, 5), 0, out)
            sobel(out, out)
            cv2.threshold(out, 127, 255, cv2.THRESH_BINARY, out)
            count += 1
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    return 1000 * seconds / count, 1000 * cpu / count, out


def time_command(bench: Bench, path: Path, output: str) -> tuple[float, float]:
    """The same two figures, from --stats, for the middle of three runs."""
    command = [str(bench.build / "texeleye"), "run", str(path), JOB, "--stats", "-o", output]
    runs = []
    for _ in range(3):
        stats = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        ms, cpu_ms = re.findall(r"([\d.]+) ms (?:a frame|of CPU)", stats)
        runs.append((float(ms), float(cpu_ms)))
    return sorted(runs)[1]


def last_picture(bench: Bench, path: Path, like: Array) -> Array:
    command = [str(bench.build / "texeleye"), "run", str(path), JOB, "--frames=3", "-o", "-"]
    video = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(video[-like.size :], np.uint8).reshape(like.shape)


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        luma = bench.photo(size, colour=False)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "video.y4m")
            frame_bytes = write_video(path, luma)
            opencv_ms, opencv_cpu_ms, theirs = time_opencv(path, frame_bytes, luma.shape)
            ms, cpu_ms = time_command(bench, path, "/dev/null")
            differing = np.mean(last_picture(bench, path, luma) != theirs)
        note = (
            f"{100 * differing:.2f}% differ; "
            f"CPU {cpu_ms:.2f} ms a frame, OpenCV's {opencv_cpu_ms:.2f}"
        )
        yield Row(
            "main job through the command, on Y4M",
            describe(luma),
            ms,
            [Peer("OpenCV", opencv_ms, 2)],
            note=f"WRONG: {note}" if differing > 0.01 else note,
        )
