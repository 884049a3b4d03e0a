"""Printing results as Markdown."""

from collections.abc import Sequence
from statistics import geometric_mean

Comparison = tuple[str, float, float]
"""A case, our seconds and the peer's."""


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.1 else 0}f}"


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (headings, ["---", *["--:"] * (len(headings) - 1)], *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def print_comparison(title: str, peer: str, cases: Sequence[Comparison], decimals: int = 1) -> None:
    rows = [
        [name, milliseconds(ours), milliseconds(theirs), f"{float(f'{theirs / ours:.{decimals + 1}g}'):g}×"]
        for name, ours, theirs in cases
    ]
    mean = geometric_mean(theirs / ours for _, ours, theirs in cases)
    print_table(
        title,
        ["case", "ours, ms", f"{peer}, ms", "speed-up"],
        [*rows, ["**geometric mean**", "", "", f"**{mean:.{decimals}f}×**"]],
    )
