"""The markup of the small read-only tables."""

from collections.abc import Iterable
from html import escape


def table(heads: Iterable[str], rows: Iterable[str], kind: str = "") -> str:
    """`heads` are text. Each row is the HTML of its cells."""
    head = "".join(f"<th scope=col>{escape(text)}</th>" for text in heads)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="working {kind}" tabindex=0><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def share_cell(share: float, html: str) -> str:
    return f'<td class="share" style="--fill:{share:.3f}">{html}</td>'
