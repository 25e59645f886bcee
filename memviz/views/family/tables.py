"""Small read-only tables for the Family page. Every cell is escaped, since it may hold the visitor's words."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from memviz.language import _
from memviz.models.family.entnet import Entities
from memviz.models.family.kv import Pair
from memviz.models.family.kv_table import Lookup
from memviz.models.trace import Trace
from memviz.stories.tokens import is_chinese
from memviz.views.captions import hop_name
from memviz.views.html_table import share_cell, table
from memviz.views.rows import percent

Row = Sequence[str | float]  # a number is a share of attention
MOST_ROWS = 10
HELD = 0.1  # the share of a slot from which a name is listed


def grid_table(heads: Iterable[str], rows: Iterable[Row]) -> str:
    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return f"<td>{escape(value)}</td>"
        return share_cell(value, f"<b>★ {percent(value)}</b>" if value > 0.5 else percent(value))

    return table(heads, ("".join(map(cell, row)) for row in rows), "compact")


def _pairs(heads: Sequence[str], rows: Sequence[tuple[str, str, Sequence[float]]], last: Sequence[Row] = ()) -> str:
    """Keys, values and their weights. A long memory keeps the rows with the most, and sums the rest."""
    ranks = np.argsort([-max(weights) for _key, _value, weights in rows], kind="stable")
    shown: list[Row] = [(rows[i][0], rows[i][1], *rows[i][2]) for i in sorted(ranks[:MOST_ROWS])]
    if rest := [rows[i][2] for i in ranks[MOST_ROWS:]]:
        shown.append((_("other keys: {count}", count=len(rest)), "", *np.sum(rest, axis=0).tolist()))
    return grid_table([_("Key: found by"), _("Value: gives back"), *heads], [*shown, *last])


def story_pairs(pairs: Sequence[Pair], trace: Trace, maths: bool) -> str:
    rows = []
    for entry, place, weights in pairs:
        words = [word.text for word in entry.clause]
        value, words[place] = words[place], "___"
        rows.append((f"{entry.fact + 1}. " + ("" if is_chinese(value) else " ").join(words), value, weights))
    names = [hop_name(number + 1, maths) for number in range(len(trace.hops))]
    return _pairs(names, rows, [(_("nothing"), "", *(hop.nothing_weight for hop in trace.hops))])


def table_pairs(found: Lookup) -> str:
    rows = [
        (f"{slot.subject} · {slot.relation}" + " ↩" * slot.backwards, slot.value, [weight])
        for slot, weight in zip(found.slots, found.weights.tolist(), strict=True)
        if np.isfinite(weight)
    ]
    return _pairs([_("Attention")], rows)


def holdings(found: Entities, slots: Sequence[int]) -> str:
    """The other names that fill most of each slot after the story, and which slot the question reads."""

    def held(slot: int) -> str:
        others = [name for name in np.argsort(-found.holds[slot]) if name != slot and found.holds[slot, name] > HELD]
        return ", ".join(found.names[name] for name in others[:3]) or "–"

    rows: list[Row] = [
        (_("Holds at the end"), *map(held, slots)),
        (_("Attention"), *(float(found.attention[slot]) for slot in slots)),
    ]
    return grid_table([_("Slot"), *(found.names[slot] for slot in slots)], rows)
