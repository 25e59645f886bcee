"""Figures of training runs, and of the benchmark."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from memviz.language import _
from memviz.stories.story import Story
from memviz.training.jobs import Job, Snapshot
from memviz.views.captions import hop_name
from memviz.views.figures.grid import Panel, figure, heat_grid, literal
from memviz.views.palette import HARD, NEUTRAL, SOFT
from memviz.views.rows import UNFOLDED, percent
from memviz.views.runs import KINDS, accuracy_title, run_label

COLOURS = {"memn2n": SOFT, "memnn": HARD}
HEIGHT = 400
_LEGEND = {"orientation": "h", "y": -0.2, "yanchor": "top", "x": 0, "font": {"size": 12}}
_SHARE = {"range": [0, 1.04], "tickformat": ".0%", "fixedrange": True}


def curves(jobs: Sequence[Job], watched: Job, epoch: int) -> go.Figure:
    """Loss and held-out accuracy. The colour tells the kind of model, and the watched run is the solid line."""
    dashes = {kind: cycle(("dot", "dash", "dashdot", "longdash", "longdashdot")) for kind in COLOURS}
    traces: list[dict[str, Any]] = []
    for job in jobs:
        kind, seen = job.settings.kind, list(job.epochs)
        line = {"color": COLOURS[kind], "width": 3} | (
            {} if job is watched else {"width": 1.5, "dash": next(dashes[kind])}
        )
        shared = {"type": "scatter", "mode": "lines", "line": line, "x": [one.number for one in seen]}
        shared |= {"name": literal(run_label(job.settings), 80), "legendgroup": job.settings.name}
        traces.append(shared | {"y": [one.loss for one in seen], "showlegend": False})
        traces.append(shared | {"y": [one.accuracy for one in seen], "xaxis": "x2", "yaxis": "y2"})
    last = max((job.epochs[0].total for job in jobs if job.epochs), default=1)
    passes = {"range": [0, last], "fixedrange": True, "title": {"text": _("epoch"), "standoff": 4}}
    marker = {"type": "line", "x0": epoch, "x1": epoch, "yref": "paper", "y0": 0, "y1": 1}
    title = {"xref": "paper", "yref": "paper", "y": 1, "yanchor": "bottom", "xanchor": "center", "showarrow": False}
    return figure(
        traces,
        HEIGHT,
        showlegend=True,
        legend=_LEGEND,
        xaxis=passes | {"domain": [0, 0.43]},
        xaxis2=passes | {"domain": [0.57, 1], "anchor": "y2"},
        yaxis={"rangemode": "tozero", "fixedrange": True},
        yaxis2=_SHARE | {"anchor": "x2"},
        shapes=[marker | {"xref": axis, "line": {"color": NEUTRAL, "width": 1}} for axis in ("x", "x2")],
        annotations=[title | {"x": 0.215, "text": _("Loss")}, title | {"x": 0.785, "text": accuracy_title(watched)}],
    )


def by_size(jobs: Sequence[Job], watched: Job) -> go.Figure:
    """Last accuracy against the number of training questions. A line joins runs that differ in nothing else."""
    done = [job.finished for job in jobs if job.finished and watched.settings.same_but_for_size(job.settings)]
    names = {"memn2n": _("{model}: answers only"), "memnn": _("{model}: told the supporting facts")}
    traces = []
    for kind, name in names.items():
        points = sorted((job.trained_on, job.epochs[-1].accuracy) for job in done if job.settings.kind == kind)
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers+text",
                "name": name.format(model=_(KINDS[kind])),
                "x": [size for size, _accuracy in points],
                "y": [accuracy for _size, accuracy in points],
                "text": [percent(accuracy) for _size, accuracy in points],
                "textposition": "top center" if kind == "memnn" else "bottom center",
                "cliponaxis": False,
                "marker": {"color": COLOURS[kind], "size": 9},
            }
        )
    sizes = {"type": "log", "tickvals": sorted({job.trained_on for job in done}), "fixedrange": True}
    axes = {"xaxis": sizes | {"title": _("Training questions")}, "yaxis": _SHARE | {"title": accuracy_title(watched)}}
    return figure(traces, HEIGHT, showlegend=True, legend=_LEGEND, **axes)


def attention(story: Story, snapshot: Snapshot, kind: str, maths: bool) -> go.Figure:
    """One story's weights after one epoch. A long story keeps its supporting facts and its latest."""
    question, weights = story.questions[0], np.array(snapshot.weights).T
    shown = sorted({*question.support, *range(len(story.facts))[-UNFOLDED:]})
    labels = [f"{'✓ ' * (fact in question.support)}{fact + 1}. {story.facts[fact]}" for fact in shown]
    rows = [*shown, len(story.facts)]
    tops = [rows.index(top) if top in rows else None for top in weights.argmax(0).tolist()]
    hops = [hop_name(number + 1, maths) for number in range(weights.shape[1])]
    panel = Panel(question.text, hops, weights[rows], COLOURS[kind], percent, tops)
    return heat_grid([*labels, _("nothing, or stop")], [panel])


def errors(tasks: Sequence[str], columns: Mapping[str, Sequence[float]], colour: str) -> go.Figure:
    """Test error by task: the first column is the published one, and the others are ours."""
    red, green, blue = hex_to_rgb(colour)
    pale = [{"color": f"rgba({red}, {green}, {blue}, 0.45)"}] if len(columns) > 3 else []
    looks = [{"color": NEUTRAL}, *pale, {"color": colour, "pattern": {"shape": "/"}}, {"color": colour}]
    traces = [
        {
            "type": "bar",
            "name": _("{name}: mean {error}%", name=name, error=f"{np.mean(values):.1f}"),
            "x": list(tasks),
            "y": list(values),
            "marker": look,
        }
        for (name, values), look in zip(columns.items(), looks, strict=False)
    ]
    axes = {
        "xaxis": {"type": "category", "fixedrange": True, "automargin": True},
        "yaxis": {"title": _("Test error, %"), "fixedrange": True},
    }
    return figure(traces, HEIGHT, showlegend=True, hovermode="x unified", **axes)
