"""Compressive sensing, beside the same work in float32 NumPy, and filling beside OpenCV."""

from typing import Iterator

import cv2
import numpy as np

import texeleye
from measure import Bench, Peer, Row, describe
from texeleye.image import Array
from texeleye.sensing import fill, recover, recover_sparse, sense

RATE = 0.25
ITERATIONS = 32  # The default at this rate.
_PAIR = np.array([[1, 1], [1, -1]], np.float32)
HADAMARD = np.kron(_PAIR, np.kron(_PAIR, _PAIR))


def psnr(found: Array, truth: Array) -> float:
    return float(10 * np.log10(255**2 / np.mean((found.astype(float) - truth) ** 2)))


class NumpyRecovery:
    """The library's iteration for grey images whose sides are multiples of 8, with signs and
    places of its own. It works in place, and its transforms are matrix products in BLAS."""

    def __init__(self, image: Array) -> None:
        random, (height, width) = np.random.default_rng(1), image.shape
        self.signs = random.choice(np.array([-1, 1], np.float32), image.shape)
        by_sum = np.arange(image.size).reshape(8, height // 8, 8, width // 8).transpose(1, 3, 2, 0)
        runs = by_sum.reshape(-1, round(1 / RATE))
        picks = random.integers(0, runs.shape[1], len(runs))
        self.places = np.sort(runs[np.arange(len(runs)), picks])
        self.spare = np.empty_like(self.signs)
        plane = (image - np.float32(128)) * self.signs
        self.transform(plane, HADAMARD)
        self.values = plane.ravel()[self.places]

    def transform(self, plane: Array, down: Array) -> None:
        rows = (len(plane), 8, -1)
        np.matmul(down, plane.reshape(8, -1), out=self.spare.reshape(8, -1))
        np.matmul(HADAMARD, self.spare.reshape(rows), out=plane.reshape(rows))

    def project(self, plane: Array) -> None:
        plane *= self.signs
        self.transform(plane, HADAMARD)
        plane.ravel()[self.places] = self.values
        self.transform(plane, HADAMARD / 64)
        plane *= self.signs

    def __call__(self) -> Array:
        plane, spare = np.zeros_like(self.signs), self.spare
        dual, gradient = np.zeros((2, 2, *plane.shape), np.float32)
        flat, width = plane.ravel(), plane.shape[1]
        self.project(plane)
        for step in np.geomspace(40, 1, ITERATIONS + 1, dtype=np.float32)[1:]:
            np.subtract(flat[1:], flat[:-1], out=gradient[0].ravel()[:-1])
            np.subtract(plane[1:], plane[:-1], out=gradient[1, :-1])
            gradient[0, :, -1] = gradient[1, -1] = 0
            gradient *= np.float32(0.45 / step)
            dual += gradient
            gradient *= gradient
            np.sqrt(np.add(gradient[0], gradient[1], out=spare), out=spare)
            spare += 1
            dual /= spare
            np.add(dual[0], dual[1], out=spare)
            spare.ravel()[1:] -= dual[0].ravel()[:-1]
            spare.ravel()[width:] -= dual[1].ravel()[:-width]
            spare *= step
            plane += spare
            np.clip(plane, -128, 127, out=plane)
            self.project(plane)
        return np.asarray(np.clip(plane + 128.5, 0, 255), np.uint8)


def recovery_row(bench: Bench, frame: Array) -> Row:
    taken, out, peer = sense(frame, RATE), texeleye.Image(), NumpyRecovery(frame)
    ours, theirs = psnr(recover(taken).numpy(), frame), psnr(peer(), frame)
    return Row(
        f"recover, rate {RATE}",
        describe(frame),
        bench.time_gpu(lambda: recover(taken, out)),
        [Peer("NumPy", bench.time(peer, warm=True), 5)],
        bench.time(lambda: recover(taken, out).numpy()),
        "WRONG: " * (ours < theirs - 1) + f"{ours:.1f} dB; NumPy {theirs:.1f}",
    )


def fill_row(bench: Bench, frame: Array) -> Row:
    known = np.random.default_rng(1).random(frame.shape) < RATE
    sparse, holes, theirs = frame * known, (~known).view(np.uint8), np.empty_like(frame)
    source, mask, out = texeleye.Image(sparse), texeleye.Image(1 - holes), texeleye.Image()
    opencv_ms = bench.time(lambda: cv2.inpaint(sparse, holes, 1, cv2.INPAINT_NS, theirs), warm=True)
    return Row(
        f"fill, {RATE:.0%} known",
        describe(frame),
        bench.time_gpu(lambda: fill(source, mask, out)),
        [Peer("OpenCV", opencv_ms, 2)],
        bench.time(lambda: fill(sparse, known, out).numpy()),
        f"{psnr(out.numpy(), frame):.1f} dB; OpenCV {psnr(theirs, frame):.1f}",
    )


def matching_pursuit(matrix: Array, measurements: Array) -> list[int]:
    """The columns that orthogonal matching pursuit picks, by Gram-Schmidt."""
    basis = np.empty((len(matrix), len(matrix)), np.float32)
    residual, enough = measurements.copy(), 1e-5 * np.linalg.norm(measurements)
    picked: list[int] = []
    while np.linalg.norm(residual) > enough and len(picked) < len(matrix):
        best, earlier = int(np.abs(residual @ matrix).argmax()), basis[: len(picked)]
        column = matrix[:, best] - earlier @ matrix[:, best] @ earlier
        basis[len(picked)] = column = column / np.linalg.norm(column)
        residual -= column * (column @ residual)
        picked.append(best)
    return picked


def sparse_row(bench: Bench, rows: int, columns: int, count: int) -> Row:
    random = np.random.default_rng(1)
    matrix = random.standard_normal((rows, columns), np.float32)
    vector = np.zeros(columns, np.float32)
    vector[random.choice(columns, count, replace=False)] = random.choice([-1, 1], count)
    measurements = matrix @ vector
    right = np.array_equal(recover_sparse(matrix, measurements).entries != 0, vector != 0)
    ms = bench.time(lambda: recover_sparse(matrix, measurements))
    return Row(
        f"sparse vector, {count} entries",
        f"{rows}x{columns}",
        ms,
        [Peer("NumPy", bench.time(lambda: matching_pursuit(matrix, measurements)))],
        ms,
        "the right support" if right else "WRONG: another support",
    )


def rows(bench: Bench) -> Iterator[Row]:
    for width, height in [(256, 256), *bench.sizes]:
        frame = bench.photo((width // 8 * 8, height // 8 * 8), colour=False)
        yield recovery_row(bench, frame)
        yield fill_row(bench, frame)
    yield sparse_row(bench, 256, 1024, 40)
