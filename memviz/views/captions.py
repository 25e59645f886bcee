"""What each step of a trace shows, in a sentence or two. Every claim is read off the trace."""

import numpy as np

from memviz.language import _
from memviz.models.trace import Hop, Trace
from memviz.views.rows import percent, signed

UNKNOWN = ("unknown", "不知道")


def hop_name(number: int, maths: bool) -> str:
    return _("Hop {number}", number=number) if maths else _("Look {number}", number=number)


def question(trace: Trace, maths: bool) -> str:
    if trace.model == "entnet":
        return _(
            "This network keeps a slot for each name. A note's share is how much it wrote to the slots that were read."
        )
    held = int(np.isfinite(trace.hops[0].scores).sum())
    if maths:
        return _("The question becomes the query u. Facts in memory: {count}.", count=held)
    return _(
        "The network keeps each sentence as a separate note, and has {count}. Which would you look at first?",
        count=held,
    )


def score(trace: Trace, hop: Hop, maths: bool) -> str:
    if trace.hard:
        if maths:
            return _("Facts duel in pairs, oldest first, and the winner stays. Each number is s(x, fact, winner).")
        return _("The notes are compared two at a time. Each number says how a note does against the winner.")
    if not np.isfinite(hop.scores).any():
        return _("The memory is empty, so there is nothing to score.")
    best = int(np.nanargmax(hop.scores))
    values = {"fact": best + 1, "score": signed(hop.scores[best])}
    if maths and trace.model != "entnet":
        return _("Each fact scores u · m, time terms included. The highest is fact {fact}, with {score}.", **values)
    return _("Each note gets points for how well it fits. Note {fact} has the most, with {score}.", **values)


def weigh(trace: Trace, hop: Hop, maths: bool) -> str:
    if trace.hard:
        how = _("The argmax keeps one fact and drops the rest.") if maths else _("The winner takes all the attention.")
    else:
        how = (
            _("Softmax turns the scores into weights that sum to 1.")
            if maths
            else _("Points become shares of attention.")
        )
    return f"{how} {_where(trace, hop)}"


def _where(trace: Trace, hop: Hop) -> str:
    """Where the attention went: to nothing, to one note, or to several."""
    if hop.top is None:
        if trace.hard:
            return _("No note beats “stop”, so the search ends.")
        return _("{share} goes to “nothing”: no note adds much.", share=percent(hop.nothing_weight))
    first, *others = np.argsort(-hop.weights, kind="stable")[:2].tolist()
    values = {"fact": first + 1, "share": percent(hop.weights[first])}
    if trace.hard:
        tied = [fact for fact in np.flatnonzero(np.abs(hop.scores) < 1e-6).tolist() if not hop.weights[fact]]
        if tied:
            return _(
                "Note {fact} ties with note {other}; a tie keeps the older one.", fact=first + 1, other=tied[0] + 1
            )
        return _("It picks note {fact}.", fact=first + 1)
    if others and hop.weights[others[0]] > 0.2:
        second = {"other": others[0] + 1, "other_share": percent(hop.weights[others[0]])}
        return _("It is torn between note {fact} ({share}) and note {other} ({other_share}).", **values, **second)
    if hop.weights[first] < 0.5:
        return _("No note stands out: the most, {share}, goes to note {fact}.", **values)
    return _("{share} goes to note {fact}.", **values)


def look(trace: Trace, number: int, maths: bool) -> str:
    """A whole hop at once."""
    hop, word = trace.hops[number], trace.hops[number].sought
    name = hop_name(number + 1, maths)
    if number and hop.top is not None and hop.top == trace.hops[number - 1].top and hop.weights[hop.top] > 0.8:
        return _("{hop} finds nothing better, and stays on note {fact}.", hop=name, fact=hop.top + 1)
    opening = (
        _("{hop} searches for “{word}”.", hop=name, word=word) if word else _("{hop} searches the notes.", hop=name)
    )
    return f"{opening} {_where(trace, hop)} {_lead(trace, number)}".strip()


def _lead(trace: Trace, number: int) -> str:
    """The word of this hop's fact that the next hop goes by, if there is one."""
    top, following = trace.hops[number].top, trace.hops[number + 1 : number + 2]
    word = following[0].sought if following else ""
    if (
        top is not None
        and following
        and following[0].top != top
        and any(word.lower() == w.key for clause in trace.parsed.facts[top] for w in clause)
    ):
        return _("That note leads on to “{word}”.", word=word)
    return ""


def read(trace: Trace, hop: Hop, maths: bool) -> str:
    if hop.top is None:
        return _("There is next to nothing to read.")
    if trace.hard:
        return _("Note {fact} is read whole, and no other.", fact=hop.top + 1)
    values = {"fact": hop.top + 1, "share": percent(hop.weights[hop.top])}
    if maths:
        return _("The readout is o = Σ p c, in which fact {fact} has weight {share}.", **values)
    return _("The notes are blended by their shares. Note {fact} makes up {share} of the blend.", **values)


def update(trace: Trace, number: int, maths: bool) -> str:
    hop = trace.hops[number]
    if trace.hard and hop.top is None:
        how = _("The question stays as it is.")
    elif trace.hard:
        how = (
            _("The fact joins the input, in a block of its own: [x, m].")
            if maths
            else _("The note is put beside the question.")
        )
    else:
        how = _("The next query is made from u + o.") if maths else _("What was read is added to the question.")
    return f"{how} " + (_lead(trace, number) or _("The best answer so far is “{word}”.", word=hop.ranking[0].word))


def answer(trace: Trace, maths: bool, truth: str | None) -> str:
    best = trace.ranking[0]
    if best.word in UNKNOWN:
        said = _(
            "The network does not know: it found no answer in its notes, or it never learned this kind of question."
        )
    elif trace.hard:
        said = _("Every word is scored as an answer, and “{word}” wins.", word=best.word)
    elif best.value < 0.6:
        said = _(
            "The network is unsure. Its best guess is “{word}”, at {share}.", word=best.word, share=percent(best.value)
        )
    elif maths:
        said = _(
            "The last query scores every word, and softmax gives “{word}” {share}.",
            word=best.word,
            share=percent(best.value),
        )
    else:
        said = _("The network answers “{word}”, and is {share} sure.", word=best.word, share=percent(best.value))
    if truth is None or is_right(trace, truth):
        return said
    return f"{said} " + _("That is wrong: the true answer is “{word}”.", word=truth)


def margins(trace: Trace, maths: bool) -> str:
    """How far ahead each hop's choice was, and the answer."""
    parts = []
    for number, hop in enumerate(trace.hops, 1):
        scores = np.append(hop.scores, np.nan if hop.nothing_score is None else hop.nothing_score)
        winner = len(hop.scores) if hop.top is None else hop.top
        rivals = [int(i) for i in np.argsort(-scores)[:2] if i != winner and not np.isnan(scores[i])]
        if hop.top is not None and rivals:
            rival = (
                _("note {fact}", fact=rivals[0] + 1)
                if rivals[0] < len(hop.scores)
                else _("stop")
                if trace.hard
                else _("nothing")
            )
            lead = signed(scores[winner] - scores[rivals[0]])
            parts.append(
                _(
                    "{hop}: note {fact} leads {rival} by {lead}.",
                    hop=hop_name(number, maths),
                    fact=winner + 1,
                    rival=rival,
                    lead=lead,
                )
            )
    if len(trace.ranking) > 1:
        first, second = trace.ranking[:2]
        lead = (signed if trace.hard else percent)(first.value - second.value)
        parts.append(_("The answer leads “{word}” by {lead}.", word=second.word, lead=lead))
    return " ".join(parts)


def is_right(trace: Trace, truth: str) -> bool:
    return trace.answer.lower() == truth.lower()
