"""The tables that the benchmarks write, and the app plots."""

import csv
from pathlib import Path

FOLDER = Path(__file__).parent / "measured"


def read_table(name: str) -> dict[str, list[str]]:
    """Each column, by its heading."""
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return {heading: cells for heading, *cells in zip(*csv.reader(file), strict=True)}


def write_table(name: str, columns: dict[str, list[str]]) -> None:
    with (FOLDER / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
