#!/usr/bin/python3
"""Times texeleye beside its peers in one run, and prints a Markdown table.

Each module of bench/suites has `rows(bench)`, which yields the rows of one topic.
"""

import argparse
import dataclasses
import importlib
import json
import os
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from measure import Row

ROOT = Path(__file__).resolve().parent.parent
SUITES = sorted(path.stem for path in (ROOT / "bench/suites").glob("[a-z]*.py"))
HEAD = "| work | size | ms | with transfer | peers: ms (ratio / target) | met | check |\n" + (
    "|---" * 7 + "|"
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    data = os.environ.get("TEXELEYE_DATA", ROOT / "../shared/data")
    parser.add_argument("--data", type=Path, default=data, help="the data set")
    parser.add_argument("--sizes", default="640x480,1920x1080")
    parser.add_argument("--colour", action="store_true", help="colour frames instead of grey")
    parser.add_argument("--seconds", type=float, default=0.05, help="to spend on each figure")
    parser.add_argument("--json", type=Path, help="append the rows here too, for report.py")
    return parser.parse_args()


def table_line(row: "Row") -> str:
    peers = "; ".join(
        f"{peer.name} {peer.ms:.3g} ({peer.ms / row.ms:.1f}x"
        + (f" / {peer.target:g}x)" if peer.target else ")")
        for peer in row.peers
    )
    transfer = f"{row.transfer_ms:.3g}" if row.transfer_ms else ""
    met = "" if not row.shortfall else "yes" if row.shortfall <= 1 else "**no**"
    return f"| {row.work} | {row.size} | {row.ms:.3g} | {transfer} | {peers} | {met} | {row.note} |"


def main() -> int:
    arguments = parse_arguments()
    # The package finds its library when it is imported.
    os.environ["TEXELEYE_LIBRARY_DIR"] = str(arguments.build)
    sys.path.insert(0, str(ROOT / "python"))
    import cv2
    import measure
    import texeleye

    cv2.setNumThreads(measure.OPENCV_THREADS)
    sizes = [(int(w), int(h)) for w, h in (size.split("x") for size in arguments.sizes.split(","))]
    bench = measure.Bench(
        arguments.build, arguments.data, sizes, arguments.colour, arguments.seconds
    )
    renderer = texeleye.default_context().info.renderer
    machine = f"{renderer}; OpenCV {cv2.__version__} with {cv2.getNumThreads()} threads"
    print(f"{machine}\n\n{HEAD}")
    failed = False
    for name in arguments.suites or SUITES:
        try:
            for row in importlib.import_module("suites." + name).rows(bench):
                print(table_line(row), flush=True)
                failed |= row.note.startswith("WRONG")
                if arguments.json:
                    about = {"machine": machine, "colour": bench.colour, "shortfall": row.shortfall}
                    with arguments.json.open("a") as file:
                        print(json.dumps({**about, **dataclasses.asdict(row)}), file=file)
        except Exception:  # One broken suite should not cost the others their run.
            traceback.print_exc()
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
