"""Life beside the plain shader."""

from typing import Iterator

from measure import Bench, Row
from suites.plain import beside_plain

STEPS = 100


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        for row in beside_plain(bench, size, {f"life:steps={STEPS}": 5}, tolerance=0):
            row.work, row.ms, row.transfer_ms = f"life, one step of {STEPS}", row.ms / STEPS, None
            for peer in row.peers:
                peer.ms /= STEPS
            yield row
        # From an image to an image, so with the passes that pack and unpack the board.
        yield from beside_plain(bench, size, {"life:steps=1": None}, tolerance=0)
