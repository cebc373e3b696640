"""Turns a record of races into a table and a plot. Usage: report.py RECORD.tsv DIRECTORY

They go to NAME.md and NAME.svg there, where NAME is the record's. A record has a line for each
race, and lines that begin with # and describe the machine.
"""

from __future__ import annotations

import math
import re
import sys
from html import escape
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

ROW, LEFT, WIDTH, TOP = 22, 270, 480, 44
LEAST, MOST = -5, 2  # powers of two


class Race(NamedTuple):
    ratio: float
    case: str
    share: float  # of the copy rate, or 0 for a problem that the caches hold


Families = dict[str, list[Race]]


def read(record: Path) -> tuple[str, Families]:
    lines = record.read_text().splitlines()
    families: Families = {}
    for line in (line for line in lines if not line.startswith("#")):
        family, case, _, _, ratio, share = line.split("\t")
        families.setdefault(family, []).append(Race(float(ratio), case, float(share)))
    machine = re.sub(r" from /[^;,]*", "", lines[0].removeprefix("# "))  # without its paths
    return machine, dict(sorted(families.items()))


def rows(name: str, races: list[Race]) -> str:
    worst = max(races)
    mean = geometric_mean(race.ratio for race in races)
    shares = [race.share for race in races if race.share]
    copy = f"{geometric_mean(shares):.0%}, {min(shares):.0%}" if shares else ""
    cells = (name, len(races), f"{mean:.2f}", f"{worst.ratio:.2f}", escape(worst.case), copy)
    return "| " + " | ".join(map(str, cells)) + " |"


def table(name: str, machine: str, families: Families) -> list[str]:
    """A family named `GROUP: WORK` also counts in its group."""
    lines = [f"{escape(machine)}.", "", f"![Each race's ratio, by family]({name}.svg)", ""]
    lines += [
        "| Family | Cases | Mean | Worst | Which is | Of the copy rate: mean, least |",
        "|---|--:|--:|--:|---|--:|",
    ]
    groups: Families = {}
    for family, races in families.items():
        group, _, work = family.partition(": ")
        if work:
            groups.setdefault(group, []).extend(r._replace(case=f"{work}, {r.case}") for r in races)
    for family, races in families.items():
        group = family.partition(": ")[0]
        if group in groups:
            lines.append(rows(f"**{group}**", groups.pop(group)))
        lines.append(rows(family, races))
    return lines


def place(ratio: float) -> float:
    return LEFT + WIDTH * (min(max(math.log2(ratio), LEAST), MOST) - LEAST) / (MOST - LEAST)


def plot(families: Families) -> list[str]:
    bottom = TOP + ROW * len(families)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {LEFT + WIDTH + 20} {bottom + 30}"'
        ' font-family="sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="20" y="24">Lamina\'s time over the peer\'s. Left of 1 is faster.'
        " A dot is one problem.</text>",
    ]
    for power in range(LEAST, MOST + 1):
        x = place(2.0**power)
        colour = "#222" if power == 0 else "#ddd"
        parts.append(f'<path d="M{x:.0f} {TOP}V{bottom}" stroke="{colour}"/>')
        label = f"1/{2**-power}" if power < 0 else 2**power
        parts.append(f'<text x="{x:.0f}" y="{bottom + 18}" text-anchor="middle">{label}</text>')
    for number, (name, races) in enumerate(families.items()):
        y = TOP + ROW * number + ROW // 2
        parts.append(f'<text x="{LEFT - 16}" y="{y + 5}" text-anchor="end">{escape(name)}</text>')
        dots = "".join(f'<circle cx="{place(r.ratio):.0f}" cy="{y}" r="4"/>' for r in races)
        parts.append(f'<g fill="#1d4ed8" fill-opacity=".45">{dots}</g>')
    return [*parts, "</svg>"]


def main(record: Path, directory: Path) -> None:
    machine, families = read(record)
    directory.mkdir(parents=True, exist_ok=True)
    for suffix, lines in (("md", table(record.stem, machine, families)), ("svg", plot(families))):
        (directory / f"{record.stem}.{suffix}").write_text("\n".join(lines) + "\n")
    print(f"The table and its plot are in {directory / record.stem}.md")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
