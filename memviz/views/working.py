"""The arithmetic of a hand-set hop as HTML: a table that gains a column with each step, and the formula in numbers."""

from collections.abc import Iterable
from html import escape

from memviz.document.vectors import HandSet, Row
from memviz.language import N_, _
from memviz.models.by_hand import Worked, respond, tied_for_first

STEPS = {
    "vectors": N_("Start"),
    "products": N_("Products"),
    "exponentials": N_("Exponentials"),
    "weights": N_("Weights"),
    "readout": N_("Readout"),
    "answer": N_("Answer"),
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
    was = (
        f"<small>{escape(_('was {value}', value=fixed(before)))}</small>"
        if before is not None and abs(before - weight) > 5e-5
        else ""
    )
    return f'<td class="share" style="--fill:{weight:.3f}">{"★ " * wins}<b>{fixed(weight)}</b>{was}</td>'


def _table(heads: Iterable[str], rows: Iterable[str]) -> str:
    head = "".join(f"<th scope=col>{escape(text)}</th>" for text in heads)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="working" tabindex=0><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def hop_table(vectors: HandSet, hop: Worked, step: str, before: Worked | None) -> str:
    reached, winners = list(STEPS).index(step), tied_for_first(hop.scores)
    shift = f" − {_factor(hop.shift)}" if hop.shift else ""
    heads = [_("Memory"), _("Score u · m"), f"exp({_('score')}{shift})", _("Weight p"), "p × c"][: reached + 1]
    rows = []
    for fact, key in enumerate(vectors.keys):
        sums = f"<small>{products(hop.query, key.vector)} =</small> " * (reached < 4)
        cells = [
            f"<th scope=row>{escape(label(key))}<small>m{fact + 1} = {vector(key.vector)}</small></th>",
            f"<td>{sums}<b>{short(hop.scores[fact])}</b></td>",
            f"<td>{fixed(hop.exponentials[fact])}</td>",
            _share(hop.weights[fact], fact == winners[0], before.weights[fact] if before else None),
            f"<td>{vector(hop.portions[fact])}</td>",
        ]
        rows.append("".join(cells[: reached + 1]))
    return _table(heads, rows)


def answer_table(vectors: HandSet, last: Worked) -> str:
    scores, shares = respond(last, [row.vector for row in vectors.answers])
    best = tied_for_first(scores)
    rows = (
        f"<th scope=row>{escape(label(row))}<small>w{i + 1} = {vector(row.vector)}</small></th>"
        f"<td><small>{products(last.next_query, row.vector)} =</small> <b>{short(scores[i])}</b></td>{_share(shares[i], i in best)}"
        for i, row in enumerate(vectors.answers)
    )
    return _table([_("Answer"), _("Score (u + o) · w"), _("Probability")], rows)


def explanation(vectors: HandSet, hop: Worked, step: str) -> tuple[str, str]:
    """Plain words, and the formula with the numbers in it."""
    winners = tied_for_first(hop.scores)
    top, total = winners[0], hop.exponentials.sum()
    tie = _(" Memories {facts} tie; argmax would take the first.", facts=", ".join(str(i + 1) for i in winners)) * (
        len(winners) > 1
    )
    return {
        "vectors": (
            _("The question and each memory are lists of numbers. Which memory is most like the question?"),
            f"u = {vector(hop.query)}",
        ),
        "products": (
            _("Multiply the question by a memory, place by place, and add up. Similar lists score high.") + tie,
            f"u · m{top + 1} = {products(hop.query, vectors.keys[top].vector)} = {short(hop.scores[top])}",
        ),
        "exponentials": (
            _("Exponentials make every score positive, and widen the gaps."),
            f"Σ exp = {' + '.join(map(fixed, hop.exponentials))} = {fixed(total)}",
        ),
        "weights": (
            _("Divide each by the total. The weights add up to 1.") + tie,
            f"p{top + 1} = {fixed(hop.exponentials[top])} / {fixed(total)} = {fixed(hop.weights[top])}",
        ),
        "readout": (
            _("Blend the memories' values by their weights. That is what the hop reads."),
            f"o = Σ p c = {vector(hop.output)}",
        ),
        "answer": (
            _("Add what was read to the question, and score each answer against the sum.")
            if vectors.answers
            else _("Add what was read to the question. This example has no answer words to score."),
            f"u + o = {vector(hop.query)} + {vector(hop.output)} = {vector(hop.next_query)}",
        ),
    }[step]
