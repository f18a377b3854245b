"""The distance transform, scan matching, particle weights and cost-to-go fields."""

import subprocess
from typing import Iterator

import cv2
import numpy as np

from measure import Bench, Peer, Row

MAPS = {"16room_000": 2, "IceFloes": 2, "maze512-32-0": 1}  # With their targets.


def distance_rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        mask = cv2.bitwise_not(cv2.Canny(bench.photo(size, colour=False), 50, 150))
        exact = np.empty(mask.shape, np.float32)
        yield bench.filter_row(
            "distance",
            mask,
            lambda out: cv2.convertScaleAbs(
                cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, exact), out
            ),
        )


def scan_rows(bench: Bench) -> Iterator[Row]:
    for line in bench.program("scans", bench.seconds, bench.data / "laser/intel-corrected.log"):
        peers = [Peer("plain C", line["plain"], 10)]
        if "vectors" in line:
            peers.append(Peer("vectorized C", line["vectors"]))
        note = "WRONG: " * (line["error"] > 0.01) + f"scores differ by {line['error']:.2%}"
        yield Row(line["work"], f"{line['poses']} poses", line["ms"], peers, line["ms"], note)

    command = [str(bench.build / "texeleye"), "map", str(bench.data / "laser/intel-raw.log")]
    ms = bench.time(lambda: subprocess.run(command, capture_output=True, check=True), warm=True)
    yield Row("map, the whole command", "910 scans", ms, transfer_ms=ms)


def field_rows(bench: Bench) -> Iterator[Row]:
    for name, target in MAPS.items():
        for line in bench.program("field", bench.seconds, bench.data / f"grids/{name}.map"):
            plain, forced = line["method"] == "plain", line["method"] in ("gpu", "cpu")
            work, size = name + ("" if plain else " with cell costs"), line["size"]
            work += f", method {line['method']}" * forced
            note = "WRONG: " * bool(line["wrong"]) + f"{line['wrong']} cells differ"
            note += f"; {line['prepare']:.1f} ms once for the map"
            dijkstra = Peer("Dijkstra", line["dijkstra"], None if forced else target)
            yield Row(f"field, {work}", size, line["field"], [dijkstra], line["field"], note)
            if plain:
                a_star, note = Peer("A*", line["a_star"]), f"{line['length']:.0f} cells long"
                yield Row(f"one query, {work}", size, line["query"], [a_star], line["query"], note)


def rows(bench: Bench) -> Iterator[Row]:
    yield from distance_rows(bench)
    if bench.data.is_dir():
        yield from scan_rows(bench)
        yield from field_rows(bench)
