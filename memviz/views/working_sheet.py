"""The arithmetic of hand-set hops, as rows for a spreadsheet."""

from memviz.document.vectors import HandSet
from memviz.language import _
from memviz.models.by_hand import respond
from memviz.views import captions
from memviz.views.working import label


def working_rows(vectors: HandSet) -> list[list[object]]:
    """Each hand-set hop as a table: a vector a row, with a memory's score, exponential and weight beside it."""

    def row(symbol: str, name: str, *numbers: float) -> list[object]:
        return [symbol, name, *(round(float(number), 6) for number in numbers)]

    hops, dimensions = vectors.work(), range(1, vectors.dimensions + 1)
    rows: list[list[object]] = []
    for number, hop in enumerate(hops, 1):
        exponential = f"exp({_('score')}{f' {-hop.shift:+g}' if hop.shift else ''})"
        rows.append([captions.hop_name(number, maths=True), "", *dimensions, _("score"), exponential, _("weight")])
        rows.append(row("u", label(vectors.query) if number == 1 else "", *hop.query))
        for i, key in enumerate(vectors.keys):
            rows.append(row(f"m{i + 1}", label(key), *key.vector, hop.scores[i], hop.exponentials[i], hop.weights[i]))
        if vectors.values_apart:
            rows += [row(f"c{i}", label(value), *value.vector) for i, value in enumerate(vectors.values, 1)]
        rows += [row("o", _("what is read"), *hop.output), row("u + o", _("new question"), *hop.next_query), []]
    if vectors.answers:
        scores, shares = respond(hops[-1], [answer.vector for answer in vectors.answers])
        rows.append([_("Answer"), "", *dimensions, _("score"), _("Probability")])
        for i, answer in enumerate(vectors.answers):
            rows.append(row(f"w{i + 1}", label(answer), *answer.vector, scores[i], shares[i]))
    return rows
