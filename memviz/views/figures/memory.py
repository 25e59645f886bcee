"""Figures of I and G: a sentence becoming a vector, and slots filling."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from memviz.language import _
from memviz.models.any_words.hops import WIDTH
from memviz.models.arrays import Floats
from memviz.models.base import Model
from memviz.models.trace import Trace
from memviz.views.figures.grid import Panel, figure, heat_grid, ticks
from memviz.views.palette import MEMORY, NEUTRAL, tint

SHOWN_WORDS = 10
SHOWN_SLOTS = 10
SHOWN_WRITES = 12


def sentence_vector(model: Model, words: list[str], mean: bool) -> go.Figure:
    """A row a word: one-hot, then its learned vector. The last row pools them."""
    words = words[:SHOWN_WORDS]
    columns = list(Counter(words))
    one_hot = np.array([[word == column for column in columns] for word in words], float)
    known = {word: vector for word in columns if (vector := model.word_vector(word)) is not None}
    width = len(next(iter(known.values()), [0]))
    vectors = np.array([known.get(word, np.zeros(width)) for word in words])
    pool = np.mean if mean else np.sum
    rows = [word if word in model.vocabulary.index else _("{word} (new)", word=word) for word in words]
    panels = [
        Panel(_("Which word"), columns, [*one_hot, pool(one_hot, 0)], MEMORY, lambda count: f"{count:.2g}"),
        Panel(_("{count} learned numbers", count=width), [""] * width, [*vectors, pool(vectors, 0)], write=None),
    ]
    return heat_grid([*rows, _("mean") if mean else _("sum")], panels, sizes=(1, 1))


def word_entries(columns: Sequence[str], vectors: Mapping[str, Floats]) -> go.Figure:
    """A row for each word that has numbers in these vectors. The first row belongs to the note as a whole."""
    tables = {name: vector.reshape(-1, WIDTH) for name, vector in vectors.items()}
    used = np.flatnonzero(np.abs(list(tables.values())).sum((0, 2)))[: SHOWN_WORDS + 1]
    rows = [columns[WIDTH * column] or _("(as a whole)") for column in used]
    numbers = [str(number + 1) for number in range(WIDTH)]
    return heat_grid(rows, [Panel(name, numbers, table[used]) for name, table in tables.items()])


def slots_filling(trace: Trace, blended: bool) -> go.Figure:
    """What each slot holds after each write."""
    writes = range(max(0, len(trace.writes) - SHOWN_WRITES), len(trace.writes))
    slots = sorted(sorted(set(trace.writes), key=lambda slot: -max(trace.slots[slot]))[:SHOWN_SLOTS])
    held: dict[int, list[int]] = {}
    states, text = np.full((len(slots), len(writes)), np.nan), [[""] * len(writes) for _slot in slots]
    for fact, written in enumerate(trace.writes):
        held[written] = [*held.get(written, [])[-2:], fact + 1] if blended else [fact + 1]
        for row, slot in enumerate(slots if fact in writes else []):
            if slot in held:
                states[row, fact - writes[0]] = slot == written
                text[row][fact - writes[0]] = "…" * (len(held[slot]) > 2) + "+".join(map(str, held[slot][-2:]))
    down, across = np.nonzero(np.isfinite(states))
    colours = [[0, tint(NEUTRAL, 0.16)], [1, tint(MEMORY, 0.65)]]
    return figure(
        [
            {
                "type": "heatmap",
                "z": states,
                "zmin": 0,
                "zmax": 1,
                "colorscale": colours,
                "showscale": False,
                "xgap": 3,
                "ygap": 3,
                "hoverinfo": "skip",
            },
            {
                "type": "scatter",
                "x": across,
                "y": down,
                "text": [text[r][c] for r, c in zip(down, across, strict=True)],
                "mode": "text",
                "hoverinfo": "skip",
            },
        ],
        len(slots) * 30 + 70,
        xaxis={
            **ticks([str(fact + 1) for fact in writes]),
            "side": "top",
            "range": [-0.5, len(writes) - 0.5],
            "title": _("After writing note"),
        },
        yaxis={**ticks([_("slot {number}", number=slot + 1) for slot in slots]), "range": [len(slots) - 0.5, -0.5]},
        showlegend=False,
    )
