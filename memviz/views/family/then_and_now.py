"""Memory networks beside the LSTM, Transformer attention and retrieval."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from memviz.language import _
from memviz.models.arrays import Floats
from memviz.models.family.analogies import Retrieval
from memviz.models.family.lstm import PLACES
from memviz.models.trace import Trace
from memviz.training.family.distance import DISTANCES
from memviz.views.captions import hop_name
from memviz.views.figures.grid import Panel, figure, heat_grid, ticks
from memviz.views.palette import HARD, MEMORY, NEUTRAL, QUERY, SOFT, tint
from memviz.views.rows import folded, percent, row_label, row_numbers, shown_facts


def by_distance(accuracies: Floats, chosen: int) -> go.Figure:
    lines = (
        (_("Memory network"), accuracies[1], SOFT, "top center"),
        (_("LSTM"), accuracies[0], HARD, "bottom center"),
    )
    traces = [
        {
            "y": shares,
            "name": name,
            "mode": "lines+markers+text",
            "text": list(map(percent, shares)),
            "textposition": side,
            "line": {"color": colour, "width": 4},
            "marker": {"size": 10, "symbol": "square" if colour == HARD else "circle"},
            "hoverinfo": "skip",
        }
        for name, shares, colour, side in lines
    ]
    guess = {
        "y": [1 / PLACES] * len(DISTANCES),
        "name": _("Guessing"),
        "mode": "lines",
        "line": {"color": NEUTRAL, "dash": "dot"},
        "hoverinfo": "skip",
    }
    at = DISTANCES.index(chosen)
    band = {
        "type": "rect",
        "x0": at - 0.3,
        "x1": at + 0.3,
        "y0": 0,
        "y1": 1.1,
        "fillcolor": tint(QUERY, 0.12),
        "line": {"width": 0},
    }
    return figure(
        [*traces, guess],
        400,
        shapes=[band | {"name": _("The story shown"), "showlegend": True}],
        xaxis={**ticks(list(map(str, DISTANCES))), "title": _("Sentences after the needed one")},
        yaxis={"title": _("Right answers"), "range": [0, 1.1], "tickformat": ".0%", "fixedrange": True},
    )


def hop_and_attention(notes: Sequence[str], hop: Floats, attention: Floats, maths: bool) -> go.Figure:
    """`attention` is [the question and then each note, notes]."""
    askers = [_("question"), *(_("note {fact}", fact=number + 1) for number in range(len(notes)))]
    grid = heat_grid(
        [f"{number}. {note}" for number, note in enumerate(notes, 1)],
        [
            Panel(_("One hop") if maths else _("One look"), askers[:1], hop, SOFT, percent, [int(hop.argmax())]),
            Panel(_("Transformer: who is asking"), askers, attention.T, MEMORY, percent, attention.argmax(1).tolist()),
        ],
    )
    return grid.update_layout(height=max(grid.layout.height, 320))


def retrieval(trace: Trace, found: Retrieval, k: int, maths: bool) -> go.Figure:
    fetched = found.order[:k]
    rows = folded(len(trace.facts), shown_facts(trace, also=fetched))
    search = [(found.similarities[row].max(), 1 if row[0] in fetched else np.nan) for row in rows]
    similarities, kept = np.transpose(search)
    weights, tops = [], []
    for hop in trace.hops:
        _scores, shares, top = row_numbers(hop, rows)
        weights.append(shares)
        tops.append(top)
    looks = [hop_name(number + 1, maths) for number in range(len(trace.hops))]
    grid = heat_grid(
        [*(row_label(trace, row) for row in rows), _("nothing")],
        [
            Panel(
                _("Search once"),
                [_("match"), _("fetched")],
                [*zip(similarities, kept, strict=True), (np.nan, np.nan)],
                HARD,
                percent,
            ),
            Panel(_("Look again: the memory network"), looks, np.transpose(weights), SOFT, percent, tops),
        ],
    )
    numbers = grid.data[1]
    numbers.text = ["✓" if column else text for column, text in zip(numbers.x, numbers.text, strict=True)]
    return grid.update_layout(height=np.clip(grid.layout.height, 360, max(360, 120 + 22 * len(rows))))
