"""The heat grid that most figures are made of: panels side by side, sharing their rows."""

import html
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from memviz.views.palette import MEMORY, NEGATIVE, NEUTRAL, STRONGEST, tint
from memviz.views.rows import signed


@dataclass(frozen=True)
class Panel:
    title: str
    columns: Sequence[str]
    values: ArrayLike  # [rows, columns], NaN for an empty cell
    colour: str | None = None  # with a colour, a fixed scale from 0 to 1; without, a diverging one
    write: Callable[[float], str] | None = signed  # None leaves the numbers to the hover text
    winners: Sequence[int | None] = ()  # a row for each column


def literal(text: str, width: int = 34) -> str:
    """Users' text for Plotly, which reads tags and TeX: escaped, and wrapped rather than cut."""
    lines, room = [""], width
    for letter in text:
        size = 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        if room < size:
            kept, space, carried = lines[-1].rpartition(" ")
            lines[-1:] = [kept, carried] if space and size == 1 and len(carried) < width // 2 else [lines[-1], ""]
            room = width - len(lines[-1])
        lines[-1] += letter
        room -= size
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)


def ticks(labels: Sequence[str], width: int = 34) -> dict[str, Any]:
    """An axis by position, so that equal labels stay apart and "1" stays text."""
    text = [literal(label, width) for label in labels]
    return {
        "tickvals": list(range(len(text))),
        "ticktext": text,
        "automargin": True,
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
        "tickfont": {"size": 14},
    }


def figure(traces: Sequence[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    base = {"height": height, "margin": {"l": 8, "r": 8, "t": 30, "b": 8}, "font": {"size": 14}, "dragmode": False}
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0}
    return go.Figure(traces, {**base, "legend": {**legend, "font": {"size": 14}}, **layout})


def row_height(labels: Sequence[str]) -> int:
    return 16 + 18 * max((literal(label).count("<br>") + 1 for label in labels), default=1)


def heat_grid(rows: Sequence[str], panels: Sequence[Panel], sizes: Sequence[float] = ()) -> go.Figure:
    widths = np.array(sizes or [len(panel.columns) + 0.4 for panel in panels])
    edges = np.cumsum([0, *np.maximum(widths, widths.sum() / 10)])  # room for the gap and the colour bar
    edges, height = edges / edges[-1], len(rows) * row_height(rows)
    traces: list[dict[str, Any]] = []
    layout: dict[str, Any] = {"yaxis": {**ticks(rows), "range": [len(rows) - 0.5, -0.5]}}
    for number, panel in enumerate(panels, 1):
        left, right = edges[number - 1], edges[number] - 0.03 * (number < len(panels))
        values = np.array(panel.values, float).reshape(len(rows), len(panel.columns))
        axis = f"x{number}" if number > 1 else "x"
        layout[f"xaxis{axis[1:]}"] = {
            **(
                ticks(panel.columns, 12 if len(panel.columns) > 1 else 24)
                if panel.write
                else {"showticklabels": False, "fixedrange": True}
            ),
            "domain": [left, right],
            "range": [-0.5, len(panel.columns) - 0.5],
            "side": "top",
            "title": {"text": literal(panel.title, 60), "standoff": 6},
        }
        bar = {
            "orientation": "h",
            "x": (left + right) / 2,
            "len": min(right - left, 0.3),
            "y": 0,
            "yanchor": "top",
            "thickness": 8,
            "nticks": 3,
            "tickangle": 0,
        }
        traces.append({"type": "heatmap", "xaxis": axis, "z": values, "colorbar": bar, **_scale(panel, values)})
        if panel.write:
            row, column = np.nonzero(np.isfinite(values))
            won = set(enumerate(panel.winners))
            text = [
                f"<b>★ {panel.write(values[r, c])}</b>" if (c, r) in won else panel.write(values[r, c])
                for r, c in zip(row.tolist(), column.tolist(), strict=True)
            ]
            traces.append(
                {
                    "type": "scatter",
                    "xaxis": axis,
                    "x": column,
                    "y": row,
                    "text": text,
                    "mode": "text",
                    "hoverinfo": "skip",
                }
            )
    return figure(traces, height + 120, showlegend=False, margin={"l": 8, "r": 8, "t": 60, "b": 55}, **layout)


def _scale(panel: Panel, values: np.ndarray) -> dict[str, Any]:
    look = {
        "xgap": 3 if panel.write else 0,
        "ygap": 3,
        "hovertemplate": "%{z:.4f}<extra></extra>",
        "hoverongaps": False,
    }
    if panel.colour:
        return look | {
            "zmin": 0,
            "zmax": 1,
            "colorscale": [[0, tint(panel.colour, 0.06)], [1, tint(panel.colour, STRONGEST)]],
        }
    sizes = np.append(np.abs(values[np.isfinite(values)]), 0)
    largest = (
        float(np.percentile(sizes, 100 if panel.write else 90)) or 1
    )  # with no numbers, one outlier must not pale the rest
    colours = [[0, tint(NEGATIVE, STRONGEST)], [0.5, tint(NEUTRAL, 0.08)], [1, tint(MEMORY, STRONGEST)]]
    return look | {"zmin": -largest, "zmax": largest, "colorscale": colours}


def bars(rows: Sequence[str], series: Sequence[tuple[str, ArrayLike, str]], write: Callable[[float], str]) -> go.Figure:
    """Shares from 0 to 1: a (name, values, colour) for each series."""
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": literal(name, 60),
            "x": values,
            "y": list(range(len(rows))),
            "text": [write(value) for value in np.ravel(values)],
            "textposition": "outside",
            "cliponaxis": False,
            "constraintext": "none",
            "marker": {"color": colour},
            "hoverinfo": "skip",
        }
        for name, values, colour in series
    ]
    height = len(rows) * max(row_height(rows), 12 + 22 * len(series)) + 70
    axes = {
        "xaxis": {"range": [0, 1.15], "tickvals": [0, 0.5, 1], "fixedrange": True},
        "yaxis": {**ticks(rows), "autorange": "reversed"},
    }
    return figure(traces, height, showlegend=True, **axes)
