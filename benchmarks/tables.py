"""A benchmark's table goes to a file that the app plots, and to its one place in the docs."""

import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs" / "benchmarks.md"


def publish(name: str, columns: dict[str, list[str]]) -> None:
    """Print the table, and put it between the docs' two markers of this name."""
    rows = [columns, ["---", *["--:"] * (len(columns) - 1)], *zip(*columns.values(), strict=True)]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    print(table)
    markers = rf"(?<=<!-- {name} -->\n).*?(?=<!-- /{name} -->)"
    DOCS.write_text(re.sub(markers, f"\n{table}\n\n", DOCS.read_text("utf-8"), flags=re.S), "utf-8")
