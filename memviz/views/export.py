"""A trace to take away: one HTML file with the same stage, a notebook view of it, and CSV for spreadsheets."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import PureWindowsPath

import numpy as np

from memviz.language import _, current
from memviz.models.trace import Trace
from memviz.views import captions
from memviz.views.stage import Staging, stage_data, web_file

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ max-width: 76rem; margin: 1rem auto; padding: 0 1rem; font-family: system-ui, sans-serif; }}
h1 {{ font-size: 1rem; font-weight: 400; }}
main > p {{ padding-left: 0.6rem; border-left: 4px solid var(--hard); }}
{css}</style>
<main><h1>{heading}</h1>{notes}</main>
<script type="module">
{script}
mount({{ parentElement: document.querySelector("main"), data: {data} }});
</script>
</html>
"""


def _model_name(trace: Trace) -> str:
    """Without its folders, which are nobody else's business. A Windows path may use either slash."""
    return PureWindowsPath(trace.model).name


def _notes(trace: Trace, maths: bool) -> list[str]:
    """What a reader must know before trusting these numbers."""
    return [note for note in (captions.changed(trace, maths), captions.skipped(trace.skipped)) if note]


def html_page(trace: Trace, staging: Staging) -> str:
    data = json.dumps(stage_data(trace, staging), ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return _PAGE.format(
        language=current.get(),
        title=escape(trace.question),
        heading=escape(_("A memory network answers. Made with memviz, by the model {name}.", name=_model_name(trace))),
        notes="".join(f"<p>{escape(note)}</p>" for note in _notes(trace, staging.maths)),
        css=web_file("stage.css"),
        script=web_file("stage.js"),
        data=data.replace("<", "\\u003c"),  # or a story could close the script
    )


def notebook_view(trace: Trace) -> str:
    """In a frame, so that the stage's keys and styles stay out of the notebook."""
    page = escape(html_page(trace, Staging()))
    return f'<iframe title="memviz" sandbox="allow-scripts" style="width:100%;height:560px;border:0" srcdoc="{page}"></iframe>'


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV for Excel: a byte-order mark so that it reads UTF-8, and a quote before text that it would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            "'" + cell if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
            for cell in row
        ]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def hop_rows(trace: Trace, truth: str | None = None) -> list[list[object]]:
    """Every fact, folded or not, with its score and weight in each hop. Below the table is what was asked, and how."""
    names = captions.hop_names(trace, maths=True)
    rows: list[list[object]] = [
        ["#", _("Fact"), *(f"{name}: {what}" for name in names for what in (_("score"), _("weight")))]
    ]
    for fact, text in enumerate(trace.facts):
        numbers = (float(number) for hop in trace.hops for number in (hop.scores[fact], hop.weights[fact]))
        rows.append([fact + 1, text, *("" if np.isnan(number) else round(number, 6) for number in numbers)])
    nothing = (number for hop in trace.hops for number in (hop.nothing_score, hop.nothing_weight))
    rows.append(["", _("nothing"), *("" if number is None else round(number, 6) for number in nothing)])
    rows += [[], [_("Question"), trace.question], [_("Answer"), trace.answer]]
    if truth is not None:
        rows.append([_("True answer"), truth])
    rows.append([_("Model"), _model_name(trace)])
    rows.extend(["", note] for note in _notes(trace, maths=True))
    return rows
