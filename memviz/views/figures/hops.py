"""Figures of a trace's hops."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from memviz.language import _
from memviz.models.trace import Term, Trace
from memviz.views.captions import hop_names
from memviz.views.figures.grid import Panel, heat_grid
from memviz.views.palette import HARD, NEUTRAL, SOFT
from memviz.views.rows import folded, percent, row_label, row_numbers, shown_facts, signed


def _panels(trace: Trace, rows: list[list[int]], title: str, maths: bool) -> tuple[Panel, Panel]:
    """Scores and weights, fact by hop, with a last row for "nothing"."""
    scores, weights = np.full((2, len(rows) + 1, len(trace.hops)), np.nan)
    tops = []
    for number, hop in enumerate(trace.hops):
        row_scores, row_weights, top = row_numbers(hop, rows)
        scores[: len(row_scores), number], weights[: len(row_scores), number] = row_scores, row_weights
        tops.append(top)
    weights[np.isnan(scores)] = np.nan
    names = hop_names(trace, maths)
    return (
        Panel(_("Scores") if maths else _("Points"), names, scores),
        Panel(title, names, weights, HARD if trace.hard else SOFT, percent, tops),
    )


def _labels(trace: Trace, rows: list[list[int]]) -> list[str]:
    return [*(row_label(trace, row) for row in rows), _("nothing, or stop")]


def attention(trace: Trace, maths: bool) -> go.Figure:
    rows = folded(len(trace.facts), shown_facts(trace))
    return heat_grid(_labels(trace, rows), _panels(trace, rows, _("Weights") if maths else _("Attention"), maths))


def side_by_side(traces: Mapping[str, Trace], maths: bool) -> go.Figure:
    first = next(iter(traces.values()))
    rows = folded(len(first.facts), shown_facts(*traces.values()))
    return heat_grid(_labels(first, rows), [_panels(trace, rows, title, maths)[1] for title, trace in traces.items()])


def _term_name(term: Term) -> str:
    names = {
        "sentence": _("(kind of sentence)"),
        "age": _("(time: its age)"),
        "order": _("(time: before or after the last find)"),
        "recency": _("(time: newer or older notes that fit too)"),
        "read": _("(time: an earlier look read it)"),
        "share": _("(the logarithm of its share)"),
        "rest": _("(everything else)"),
    }
    return names.get(term.kind, term.word)


def score_parts(trace: Trace, fact: int, maths: bool) -> go.Figure:
    """The words and time terms of one fact's score, in each hop."""
    parts: dict[str, np.ndarray] = {}
    for number, hop in enumerate(trace.hops):
        for term in hop.terms(fact):
            parts.setdefault(_term_name(term), np.zeros(len(trace.hops)))[number] += term.value
    parts[_("= total")] = np.array([hop.scores[fact] for hop in trace.hops])
    return heat_grid(
        list(parts), [Panel(_("Note {fact}", fact=fact + 1), hop_names(trace, maths), list(parts.values()))]
    )


def rankings(trace: Trace, maths: bool) -> go.Figure:
    words = list(dict.fromkeys(word for hop in reversed(trace.hops) for word, _value in hop.ranking[:3]))
    values = [[dict(hop.ranking).get(word, np.nan) for hop in trace.hops] for word in words]
    winners = [words.index(hop.ranking[0].word) for hop in trace.hops]
    colour, write = (None, signed) if trace.duels else (SOFT, percent)
    return heat_grid(
        words, [Panel(_("The answer, were it to stop here"), hop_names(trace, maths), values, colour, write, winners)]
    )


def removals(trace: Trace, without: Mapping[int, Trace]) -> go.Figure:
    """Each fact's attention, beside what the answer loses when that fact is removed."""
    labels = [
        row_label(trace, [fact]) + ("" if other.answer == trace.answer else f"  → {other.answer}")
        for fact, other in without.items()
    ]
    most = [max(hop.weights[fact] for hop in trace.hops) for fact in without]
    lost = [
        other.answer != trace.answer
        if trace.duels
        else trace.ranking[0].value - dict(other.ranking).get(trace.answer, 0)
        for other in without.values()
    ]
    change = _("Answer changes") if trace.duels else _("Less sure of “{word}” by", word=trace.answer)
    write = (
        (lambda changed: _("yes") if changed else _("no"))
        if trace.duels
        else lambda share: percent(round(share, 2) + 0.0)
    )
    return heat_grid(
        labels,
        [
            Panel(_("With it"), [_("Most attention")], most, HARD if trace.hard else SOFT, percent),
            Panel(_("Without it"), [change], lost, NEUTRAL, write),
        ],
    )
