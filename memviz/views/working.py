"""The arithmetic of a hand-set hop as HTML: a table that gains a column with each step, and the formula in numbers."""

from collections.abc import Iterable
from html import escape

from memviz.document.vectors import HandSet, Row
from memviz.language import N_, _, listed
from memviz.models.by_hand import Worked, respond, tied_for_first
from memviz.views.html_table import share_cell, table

# Each step's name in plain words, and in maths.
STEPS = {
    "vectors": (N_("Start"), N_("Start")),
    "products": (N_("Multiply"), N_("Products")),
    "exponentials": (N_("Stretch"), N_("Exponentials")),
    "weights": (N_("Share"), N_("Weights")),
    "readout": (N_("Blend"), N_("Readout")),
    "answer": (N_("Answer"), N_("Answer")),
}


def short(value: float) -> str:
    return f"{round(value, 4) + 0.0:.10g}".replace("-", "−")


def fixed(value: float) -> str:
    return f"{round(value, 4) + 0.0:.4f}".replace("-", "−")


def vector(values: Iterable[float]) -> str:
    return "[" + ", ".join(map(short, values)) + "]"


def label(row: Row) -> str:
    return _(row.label)  # the examples' labels are in the catalogue, and users' own pass through


def _factor(value: float) -> str:
    return f"({short(value)})" if value < 0 else short(value)


def products(query: Iterable[float], key: Iterable[float]) -> str:
    pairs = list(zip(query, key, strict=True))
    pairs = [pair for pair in pairs if all(pair)] if len(pairs) > 3 else pairs  # long vectors leave out their zeros
    return " + ".join(f"{_factor(a)}×{_factor(b)}" for a, b in pairs) or "0"


def _share(weight: float, wins: bool, before: float | None = None) -> str:
    changed = before is not None and abs(before - weight) > 5e-5
    was = "<small>" + escape(_("was {value}", value=fixed(before or 0))) + "</small>" if changed else ""
    return share_cell(weight, f"{'★ ' * wins}<b>{fixed(weight)}</b>{was}")


def hop_table(vectors: HandSet, hop: Worked, step: str, before: Worked | None, maths: bool) -> str:
    reached, winners = list(STEPS).index(step), tied_for_first(hop.scores)
    shift = f" − {_factor(hop.shift)}" if hop.shift else ""
    symbols = [_("Memory"), _("Score u · m"), "exp(" + _("score") + shift + ")", _("Weight p"), "p × c"]
    heads = (symbols if maths else [_("Note"), _("Points"), _("Stretched"), _("Share"), _("Its part of the blend")])[
        : reached + 1
    ]
    blending_values = reached >= list(STEPS).index("readout") and vectors.values_apart
    rows = []
    for fact, key in enumerate(vectors.keys):
        if blending_values:
            name = f"c{fact + 1}" if maths else _("value")
            numbers = f"{name} = {vector(vectors.values[fact].vector)}"
        else:
            numbers = f"m{fact + 1} = {vector(key.vector)}" if maths else vector(key.vector)
        sums = f"<small>{products(hop.query, key.vector)} =</small> " * (reached < 4)
        cells = [
            f"<th scope=row>{escape(label(key))}<small>{escape(numbers)}</small></th>",
            f"<td>{sums}<b>{short(hop.scores[fact])}</b></td>",
            f"<td>{fixed(hop.exponentials[fact])}</td>",
            _share(hop.weights[fact], fact == winners[0], before.weights[fact] if before else None),
            f"<td>{vector(hop.portions[fact])}</td>",
        ]
        rows.append("".join(cells[: reached + 1]))
    return table(heads, rows)


def answer_table(vectors: HandSet, last: Worked, maths: bool) -> str:
    scores, shares = respond(last, [row.vector for row in vectors.answers])
    best = tied_for_first(scores)
    rows = (
        f"<th scope=row>{escape(label(row))}<small>{f'w{i + 1} = ' * maths}{vector(row.vector)}</small></th>"
        f"<td><small>{products(last.next_query, row.vector)} =</small> <b>{short(scores[i])}</b></td>{_share(shares[i], i in best)}"
        for i, row in enumerate(vectors.answers)
    )
    return table(
        [_("Answer"), _("Score (u + o) · w") if maths else _("Points"), _("Probability") if maths else _("Share")], rows
    )


def explanation(vectors: HandSet, hop: Worked, step: str) -> str:
    words = {
        "vectors": _("The question and each memory are lists of numbers. Which memory is most like the question?"),
        "products": _("Multiply the question by a memory, place by place, and add up. Similar lists score high."),
        "exponentials": _("Each score is stretched, so that all are above zero and the gaps grow."),
        "weights": _("Divide each by the total. The shares add up to 1."),
        "readout": _("Blend the memories' values by their shares. That is what this look reads.")
        if vectors.values_apart
        else _("Blend the memories by their shares. That is what this look reads."),
        "answer": _("Add what was read to the question, and score each answer against the sum.")
        if vectors.answers
        else _("Add what was read to the question. This example has no answer words to score."),
    }[step]
    if len(tied := tied_for_first(hop.scores)) > 1 and step in ("products", "weights"):
        words += " " + _("Memories {facts} tie; picking one would take the first.", facts=listed(i + 1 for i in tied))
    return words


def formula(vectors: HandSet, hop: Worked, step: str, maths: bool = True) -> str:
    """The step's arithmetic, with the numbers in it."""
    top, total = tied_for_first(hop.scores)[0], hop.exponentials.sum()
    symbols, words, numbers = {
        "vectors": ("u", _("question"), vector(hop.query)),
        "products": (
            f"u · m{top + 1}",
            _("most points"),
            f"{products(hop.query, vectors.keys[top].vector)} = {short(hop.scores[top])}",
        ),
        "exponentials": ("Σ exp", _("total"), f"{' + '.join(map(fixed, hop.exponentials))} = {fixed(total)}"),
        "weights": (
            f"p{top + 1}",
            _("largest share"),
            f"{fixed(hop.exponentials[top])} / {fixed(total)} = {fixed(hop.weights[top])}",
        ),
        "readout": ("o = Σ p c", _("what is read"), vector(hop.output)),
        "answer": (
            "u + o",
            _("new question"),
            f"{vector(hop.query)} + {vector(hop.output)} = {vector(hop.next_query)}",
        ),
    }[step]
    return f"{symbols if maths else words} = {numbers}"
