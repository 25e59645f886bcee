"""Hard against soft."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from memviz.language import _
from memviz.models.arrays import Floats
from memviz.models.by_hand import near_tie, soften
from memviz.views.figures.grid import bars, figure
from memviz.views.palette import HARD, NEUTRAL, QUERY, SOFT
from memviz.views.rows import percent


def temperature_dial(labels: Sequence[str], rows: Sequence[list[int]], scores: Floats, temperature: float) -> go.Figure:
    """Attention is shared among all the scores. A row that stands for several shows their total."""
    picked, blended = soften(scores, 0), soften(scores, temperature)
    series = [
        (_("pick one"), [picked[row].sum() for row in rows], HARD),
        (_("blend"), [blended[row].sum() for row in rows], SOFT),
    ]
    return bars(labels, series, percent)


def jump_and_glide(nudge: float) -> go.Figure:
    nudges = np.sort(np.append(np.linspace(-1, 1, 81), [0, 1e-9]))
    traces: list[dict[str, object]] = []
    for name, colour, curve, here in zip(
        (_("pick one"), _("blend")), (HARD, SOFT), near_tie(nudges), near_tie(np.array([nudge])), strict=True
    ):
        line = {"color": colour, "width": 4, "dash": "dash" if colour == HARD else "solid"}
        traces.append(
            {
                "type": "scatter",
                "x": nudges,
                "y": curve,
                "name": name,
                "mode": "lines",
                "line": line,
                "hoverinfo": "skip",
            }
        )
        dot = {
            "mode": "markers+text",
            "marker": {"color": colour, "size": 16},
            "textposition": "top left",
            "showlegend": False,
        }
        traces.append(
            {"type": "scatter", "x": [nudge], "y": here, "text": [f"{here[0]:.2f}"], "hoverinfo": "skip", **dot}
        )
    return figure(
        traces,
        340,
        shapes=[{"type": "line", "x0": nudge, "x1": nudge, "y0": 0, "y1": 1, "line": {"color": QUERY, "width": 1.5}}],
        xaxis={
            "title": _("The question leans towards note A (left) or note B (right)"),
            "fixedrange": True,
            "zerolinecolor": NEUTRAL,
        },
        yaxis={
            "title": _("What is read"),
            "tickvals": [0, 0.5, 1],
            "ticktext": ["A", "½", "B"],
            "range": [-0.08, 1.15],
            "fixedrange": True,
        },
    )
