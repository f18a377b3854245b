#!/usr/bin/python3
"""Rewrites the tables and the plot of docs/speed.md from the rows that compare.py --json kept."""

import argparse
import json
import re
from pathlib import Path
from typing import Any, Iterator, Optional

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parent.parent / "docs"
MARKER = "<!-- bench/report.py writes the rest. -->\n"
MAIN_SIZES = ["640x480", "1920x1080"]
OTHER_SIZES = ["160x120", "648x471", "1280x720", "3840x2160", "colour"]

Row = dict[str, Any]
BySize = dict[str, Row]


def group(rows: list[Row]) -> tuple[dict[str, BySize], list[Row]]:
    """The work on frames by name and size, and the problems that have a size of their own."""
    frames: dict[str, BySize] = {}
    problems = []
    for row in rows:
        if row["colour"] and "colour" not in row["size"]:
            continue
        size, *about = re.split(r"(?: colour)?, | colour$", row["size"])
        if size in MAIN_SIZES + OTHER_SIZES:
            # Without the options that follow the size, or are long.
            work = re.sub(r":(votes|max|matrix|kernel)=[^:]*", "", row["work"])
            name = ", ".join([work, *filter(None, about)])
            sizes, size = frames.setdefault(name, {}), "colour" if row["colour"] else size
            if size in sizes:  # Timed again beside other peers: their ratios carry over.
                scale = sizes[size]["ms"] / row["ms"]
                sizes[size]["peers"] += [{**p, "ms": p["ms"] * scale} for p in row["peers"]]
            else:
                sizes[size] = row
        else:
            problems.append(row)
    return frames, problems


def rounded(number: Optional[float]) -> str:
    return f"{float(f'{number:.3g}'):g}" if number else "-"


def ratio(row: Row, index: int = 0) -> float:
    return float(row["peers"][index]["ms"] / row["ms"])


def ratio_text(row: Optional[Row], index: int = 0) -> str:
    if not row or not row["peers"]:
        return "-"
    times, target = ratio(row, index), row["peers"][index]["target"]
    text = f"{times:.0f}" if times >= 20 else f"{times:.1f}" if times >= 1 else f"{times:.2f}"
    missed = target and times < target and row["shortfall"] > 1
    return f"**{text}**" if missed or times < 1 else text


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |\n"


def head(*titles: str) -> str:
    return line(*titles) + "|---" * len(titles) + "|\n"


def figures(rows: list[Row]) -> list[str]:
    """The cells of one work, with those of its sizes side by side."""
    peers = [
        f"{peer['name']} {' / '.join(ratio_text(row, index) for row in rows)}"
        + (f" ({peer['target']:.2g})" if peer["target"] else "")
        for index, peer in enumerate(rows[0]["peers"])
    ]
    times = [" / ".join(rounded(row[key]) for row in rows) for key in ("ms", "transfer_ms")]
    times[1] *= any(row["transfer_ms"] for row in rows)
    return [*times, "; ".join(peers)]


def tables(frames: dict[str, BySize], problems: list[Row]) -> Iterator[str]:
    titles = "ms", "with transfers", "times as fast as (target)"
    yield f"\n## Frames of {' / '.join(MAIN_SIZES)}\n\n" + head("work", *titles)
    for name, sizes in frames.items():
        yield line(name, *figures([sizes[size] for size in MAIN_SIZES if size in sizes]))
    yield "\n## Other problems\n\n" + head("work", "size", *titles)
    for row in problems:
        yield line(row["work"], row["size"], *figures([row]))
    yield "\n## Other sizes, and colour\n\nTimes as fast as the first peer. Colour is at 640x480.\n"
    yield "\n" + head("work", *OTHER_SIZES)
    for name, sizes in frames.items():
        cells = [ratio_text(sizes.get(size)) for size in OTHER_SIZES]
        if set(cells) != {"-"}:
            yield line(name, *cells)


def plot(frames: dict[str, BySize], machine: str) -> None:
    shown = [
        (name, [sizes[size] for size in MAIN_SIZES])
        for name, sizes in frames.items()
        if all(size in sizes for size in MAIN_SIZES)
        and [peer["name"] for peer in sizes[MAIN_SIZES[0]]["peers"][:1]] == ["OpenCV"]
    ]
    shown.sort(key=lambda entry: ratio(entry[1][0]))
    figure, axes = plt.subplots(figsize=(9, 1.2 + len(shown) / 6), layout="constrained")
    names = [name for name, _ in shown]
    for index, (size, marker) in enumerate(zip(MAIN_SIZES, "oD")):
        axes.semilogx([ratio(rows[index]) for _, rows in shown], names, marker, ms=4, label=size)
    targets = [rows[0]["peers"][0]["target"] or float("nan") for _, rows in shown]
    axes.semilogx(targets, names, "k|", label="target")
    axes.axvspan(axes.get_xlim()[0], 1, color="mistyrose", label="OpenCV is faster")
    axes.set(xlabel=f"times as fast as OpenCV\n{machine}", ylim=(-1, len(names)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.tick_params("y", labelsize=7)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(DOCS / "images/speed.png", dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path)
    rows = [json.loads(text) for text in parser.parse_args().rows.read_text().splitlines()]
    wrong = [row["work"] for row in rows if row["note"].startswith("WRONG")]
    if wrong:
        parser.error(f"these gave wrong results, so their times mean nothing: {', '.join(wrong)}")
    frames, problems = group(rows)
    page = DOCS / "speed.md"
    preface = page.read_text().partition(MARKER)[0]
    page.write_text(preface + MARKER + "".join(tables(frames, problems)))
    plot(frames, rows[0]["machine"])


if __name__ == "__main__":
    main()
