#!/usr/bin/python3
"""Prints the PSNR of `denoise` beside OpenCV's, on the data set's photos with seeded noise."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "python"))

import texeleye  # noqa: E402
from texeleye.image import Array  # noqa: E402

STRENGTHS = np.arange(0.5, 1.25, 0.1)  # Each h that is tried, over sigma.


def load_photos(folder: Path, colour: bool) -> dict[str, Array]:
    flag = cv2.IMREAD_UNCHANGED if colour else cv2.IMREAD_GRAYSCALE
    photos = {path.stem: cv2.imread(str(path), flag) for path in sorted(folder.iterdir())}
    return {name: photo for name, photo in photos.items() if photo.ndim == 2 + colour}


def compare(clean: Array, sigma: int, threads: ThreadPoolExecutor) -> tuple[float, float, float]:
    """Our worst shortfall at any h, OpenCV's PSNR at its best h, and the automatic mode's."""
    noise = np.random.default_rng(sigma).normal(0, sigma, clean.shape)
    noisy = np.clip(np.rint(clean + noise), 0, 255).astype(np.uint8)
    strengths = [round(float(sigma * share), 2) for share in STRENGTHS]
    theirs = threads.map(partial(cv2.fastNlMeansDenoising, noisy, None), strengths)
    ours = np.array([cv2.PSNR(texeleye.run(noisy, f"denoise:h={h}"), clean) for h in strengths])
    opencv = np.array([cv2.PSNR(picture, clean) for picture in theirs])
    return max(opencv - ours), max(opencv), cv2.PSNR(texeleye.run(noisy, "denoise"), clean)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data = os.environ.get("TEXELEYE_DATA", ROOT / "../shared/data")
    parser.add_argument("--data", type=Path, default=data, help="the data set")
    parser.add_argument("--sigmas", type=int, nargs="+", default=[10, 25, 50])
    parser.add_argument("--colour", action="store_true", help="the colour photos, in colour")
    arguments = parser.parse_args()
    photos = load_photos(arguments.data / "photos", arguments.colour)
    cv2.setNumThreads(2)
    print("| sigma | worst shortfall at the same h | OpenCV's best h | automatic | gains |")
    print("|---" * 5 + "|")
    with ThreadPoolExecutor() as threads:
        for sigma in arguments.sigmas:
            results = [compare(photo, sigma, threads) for photo in photos.values()]
            shortfall, opencv, automatic = np.transpose(results)
            gain = automatic - opencv
            print(
                f"| {sigma} | {shortfall.max():.3f} | {opencv.mean():.2f} | {automatic.mean():.2f} "
                f"| {gain.mean():+.2f} ({gain.min():+.2f} to {gain.max():+.2f}) |",
                flush=True,
            )


if __name__ == "__main__":
    main()
