"""Which facts get a row. A long story keeps those that draw attention, and folds the rest."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np

from memviz.language import _
from memviz.models.trace import Hop, Trace

UNFOLDED = 12


def shown_facts(*traces: Trace, also: Iterable[int] = ()) -> list[int]:
    facts = len(traces[0].facts)
    if facts <= UNFOLDED:
        return list(range(facts))
    attention = np.max([hop.weights for trace in traces for hop in trace.hops], 0)
    attended = [fact for fact in np.argsort(-attention)[:6].tolist() if attention[fact] > 0.02]
    tops = [hop.top for trace in traces for hop in trace.hops if hop.top is not None]
    return sorted({*attended, *tops, *(fact for fact in also if fact < facts), facts - 2, facts - 1})


def folded(facts: int, shown: list[int]) -> list[list[int]]:
    """The facts of each row, in order."""
    kept = set(shown)
    return [list(run) for _key, run in groupby(range(facts), lambda fact: fact if fact in kept else -1)]


def row_label(trace: Trace, row: list[int]) -> str:
    if len(row) > 1:
        return _("facts {first} to {last}", first=row[0] + 1, last=row[-1] + 1)
    return f"{row[0] + 1}. {trace.facts[row[0]]}"


def row_numbers(hop: Hop, rows: list[list[int]]) -> tuple[list[float], list[float], int | None]:
    """Each row's score (its best, if folded) and weight, "nothing" last where the model has it; and the top row."""
    scores = [float(np.fmax.reduce(hop.scores[row])) for row in rows]
    weights = [float(hop.weights[row].sum()) for row in rows]
    if hop.nothing_score is not None:
        scores.append(hop.nothing_score)
        weights.append(hop.nothing_weight)
    top = hop.top
    if top is None:
        return scores, weights, len(rows) if hop.nothing_score is not None else None
    return scores, weights, next(index for index, row in enumerate(rows) if top in row)


def percent(share: float) -> str:
    return f"{share:.0%}"


def signed(value: float) -> str:
    return f"{round(value, 1) + 0.0:.1f}".replace("-", "−")
