"""Filters beside the plain shaders of `texeleye bench`."""

import json
import subprocess
from typing import Iterator, Optional

from measure import Bench, Peer, Row, Size


def beside_plain(
    bench: Bench, size: Size, targets: dict[str, Optional[float]], tolerance: int
) -> Iterator[Row]:
    """A row for each pipeline, whose result is checked against the plain shader's."""
    size_text = "{}x{}".format(*size)
    command = [str(bench.build / "texeleye"), "bench", "--json", *targets, f"--size={size_text}"]
    command += [f"--seconds={bench.seconds}"] + ["--colour"] * bench.colour
    for line in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines():
        found = json.loads(line)
        row = Row(found["work"], size_text, found["ms"], transfer_ms=found["transfer_ms"])
        if "plain_ms" in found:
            row.peers = [Peer("plain", found["plain_ms"], targets[row.work])]
        if "plain_difference" in found:
            difference = found["plain_difference"]
            row.note = "WRONG: " * (difference > tolerance) + f"differs by at most {difference}"
        yield row


def rows(bench: Bench) -> Iterator[Row]:
    targets = {"gaussian:size=3": 4.0, "gaussian:size=11": None, "gaussian:size=41": None}
    for size in bench.sizes:
        yield from beside_plain(bench, size, {**targets, "sobel": None}, tolerance=1)
