#!/usr/bin/python3
"""Precision and recall of `circles` beside both of OpenCV's methods, on seeded scenes.

texeleye gets the range of radii alone. Each OpenCV method gets the best of a grid of settings,
chosen on these very scenes, which favours it.
"""

import argparse
import itertools
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator

import cv2
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT = 400, 300
MIN_RADIUS, MAX_RADIUS = 10, 60
FINE = 4  # Scenes are drawn this many times as large, and shrunk.
KINDS = ["plain", "noisy", "faint", "hidden", "concentric", "touching", "outlines", "cluttered"]

Array = Any
Circle = tuple[float, float, float]
Method = Callable[[Array], list[Circle]]


class Scene:
    """A colour picture of one kind, and the circles in it."""

    def __init__(self, kind: str, seed: int) -> None:
        self.kind = kind
        self.random = np.random.default_rng([seed, KINDS.index(kind)])
        self.circles: list[Circle] = []
        self.background = self.random.uniform(70, 185) + self.random.uniform(-25, 25, 3)
        self.canvas = np.empty((HEIGHT * FINE, WIDTH * FINE, 3), np.uint8)
        self.canvas[:] = self.background
        places = list(self.free_places(9))
        for _ in range(40 if kind == "cluttered" else 0):
            ends = self.random.uniform(0, (WIDTH, HEIGHT), (2, 2)) * FINE
            cv2.line(self.canvas, *map(tuple, ends.astype(int).tolist()), self.ink(), 2 * FINE)
        for place in places[6:]:
            self.polygon(*place)
        for place in places[:6]:
            self.subject(*place)
        self.picture = self.photograph()

    def free_places(self, count: int) -> Iterator[Circle]:
        taken: list[Circle] = []
        least = 30 if self.kind in ("concentric", "touching") else MIN_RADIUS + 1
        for _ in range(200):
            r = least * ((MAX_RADIUS - 2) / least) ** self.random.random()
            x, y = self.random.uniform(r + 2, (WIDTH - r - 2, HEIGHT - r - 2))
            if len(taken) < count and all(np.hypot(x - a, y - b) > r + c + 8 for a, b, c in taken):
                taken.append((x, y, r))
                yield x, y, r

    def ink(self, sign: float = 0) -> list[float]:
        contrast = self.random.uniform(*((12, 25) if self.kind == "faint" else (40, 70)))
        shade = (sign or self.random.choice([-1, 1])) * contrast * self.random.uniform(0.7, 1.3, 3)
        return list(np.clip(self.background + shade, 0, 255))

    def fill(self, x: float, y: float, r: float, angles: Array, ink: list[float]) -> None:
        points = np.stack([x + r * np.cos(angles), y + r * np.sin(angles)], 1)
        fixed = np.round(((points + 0.5) * FINE - 0.5) * 16).astype(np.int32)
        cv2.fillPoly(self.canvas, [fixed], ink, shift=4)

    def disc(self, x: float, y: float, r: float, ink: list[float]) -> None:
        self.fill(x, y, r, np.linspace(0, 2 * np.pi, 360), ink)

    def polygon(self, x: float, y: float, r: float) -> None:
        sides = self.random.integers(3, 7)
        self.fill(
            x, y, r, self.random.uniform(0, 7) + np.arange(sides) * 2 * np.pi / sides, self.ink()
        )

    def subject(self, x: float, y: float, r: float) -> None:
        turn = self.random.uniform(0, 2 * np.pi)
        sign = self.random.choice([-1, 1])
        circles = [(x, y, r)]
        if self.kind == "concentric":
            circles.append((x, y, r * self.random.uniform(0.4, 0.8)))
        elif self.kind == "touching":
            a = r * self.random.uniform(0.4, 0.6)
            c, s = np.cos(turn), np.sin(turn)
            circles = [(x + (r - a) * c, y + (r - a) * s, a), (x - a * c, y - a * s, r - a)]
        for index, circle in enumerate(circles):
            self.disc(*circle, self.ink(-sign if index and self.kind == "concentric" else sign))
        if self.kind == "outlines":
            half = self.random.uniform(0.75, 1.5)
            self.disc(x, y, r + half, self.ink(sign))
            self.disc(x, y, r - half, list(self.background))
        elif self.kind == "hidden":
            self.fill(x, y, r + 0.5, turn + np.linspace(0, 2 * np.pi / 3), list(self.background))
        self.circles += circles

    def photograph(self) -> Array:
        picture = cv2.resize(self.canvas, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        picture = cv2.GaussianBlur(
            picture.astype(np.float32), (0, 0), self.random.uniform(0.3, 1.2)
        )
        noise = self.random.uniform(*{"noisy": (10, 20), "faint": (1, 3)}.get(self.kind, (1, 8)))
        left, right = self.random.uniform(0.8, 1.1, 2)
        light = np.linspace(left, right, WIDTH)[:, None]
        picture = picture * light + self.random.normal(0, noise, (HEIGHT, WIDTH, 1))
        return np.clip(picture, 0, 255).round().astype(np.uint8)


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    drawn: int = 0
    within_a_pixel: int = 0

    def add(self, found: list[Circle], drawn: list[Circle]) -> None:
        """A right circle has its centre and radius within 2 pixels, or a tenth of the radius."""
        self.found += len(found)
        self.drawn += len(drawn)
        for x, y, r in drawn:
            error = min((max(np.hypot(x - a, y - b), abs(r - c)) for a, b, c in found), default=r)
            self.right += error <= max(2, r / 10)
            self.within_a_pixel += error <= 1

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.drawn)

    def __str__(self) -> str:
        return f"{self.right / max(self.found, 1):.3f} / {self.right / self.drawn:.3f}"


def tally(method: Method, scenes: list[Scene]) -> dict[str, Tally]:
    tallies = {kind: Tally() for kind in [*KINDS, "all"]}
    for scene in scenes:
        found = method(scene.picture)
        tallies[scene.kind].add(found, scene.circles)
        tallies["all"].add(found, scene.circles)
    return tallies


def opencv(method: int, dp: float, sigma: float, edge: float, centre: float) -> Method:
    def find(picture: Array) -> list[Circle]:
        grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (0, 0), sigma)
        found = cv2.HoughCircles(
            grey, method, dp, 2 * MIN_RADIUS, None, edge, centre, MIN_RADIUS, MAX_RADIUS
        )
        return [] if found is None else [(x, y, r) for x, y, r in found[0]]

    return find


def best_of(method: int, edges: list[float], centres: list[float], scenes: list[Scene]) -> Any:
    grid = itertools.product([1, 1.5], [1, 2], edges, centres)
    results = ((tally(opencv(method, *settings), scenes), settings) for settings in grid)
    return max(results, key=lambda result: result[0]["all"].f1)


def ours(build: Path) -> Method:
    os.environ["TEXELEYE_LIBRARY_DIR"] = str(build)
    sys.path.insert(0, str(ROOT / "python"))
    import texeleye

    pipeline = texeleye.Pipeline(f"circles:min_radius={MIN_RADIUS}:max_radius={MAX_RADIUS}")

    def find(picture: Array) -> list[Circle]:
        pipeline.apply(picture)
        return [(c["x"], c["y"], c["radius"]) for c in pipeline.results["circles"]]

    return find


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--scenes", type=int, default=8, help="of each kind")
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.scenes)
    scenes = [Scene(kind, seed) for kind in KINDS for seed in seeds]

    columns = {"texeleye": tally(ours(arguments.build), scenes)}
    for name, edges, centres in [
        ("HOUGH_GRADIENT", [20.0, 40, 80], [15.0, 22, 30, 45]),
        ("HOUGH_GRADIENT_ALT", [50.0, 100, 200, 300], [0.5, 0.7, 0.85]),
    ]:
        columns[name], settings = best_of(getattr(cv2, name), edges, centres, scenes)
        print(f"OpenCV {cv2.__version__} {name}: dp, blur, param1 and param2 are {settings}")
    print(f"\n| precision / recall | {' | '.join(columns)} |\n" + "|---" * 4 + "|")
    for kind in [*KINDS, "all"]:
        print(f"| {kind} | {' | '.join(str(column[kind]) for column in columns.values())} |")
    exact = [f"{c['all'].within_a_pixel} of {c['all'].drawn}" for c in columns.values()]
    print(f"| within 1 pixel | {' | '.join(exact)} |")


if __name__ == "__main__":
    main()
