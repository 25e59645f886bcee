"""What each step of a trace shows, in a sentence or two. Every claim is read off the trace."""

import re
from collections.abc import Sequence

import numpy as np

from memviz.language import N_, _, listed
from memviz.models.hop import TIE
from memviz.models.trace import Hop, Trace
from memviz.stories.answers import same_answer
from memviz.stories.story import Reason, Skipped
from memviz.stories.tokens import HAN
from memviz.views.rows import percent, signed

UNKNOWN = ("unknown", "不知道")
MOST_LISTED = 6

OVERWRITING = {
    "append": N_("the oldest note overwritten"),
    "subject": N_("one slot for each subject"),
    "least_used": N_("the least used note overwritten"),
    "least_relevant": N_("the least related note overwritten"),
    "blend": N_("similar notes blended"),
}
REASONS: dict[Reason, str] = {
    "title": N_("a title"),
    "heading": N_("a heading"),
    "aside": N_("a remark in brackets"),
    "no_words": N_("no words"),
    "stray_answer": N_("an answer needs “A:”, and a question just before it"),
    "outdated_answer": N_("more facts follow this answer"),
    "earlier_stories": N_("only the last story of a bAbI file is read"),
}


def hop_name(number: int, maths: bool) -> str:
    return _("Hop {number}", number=number) if maths else _("Look {number}", number=number)


def hop_names(trace: Trace, maths: bool) -> list[str]:
    """Column headings, in which a forced hop is marked."""
    names = [hop_name(number + 1, maths) for number in range(len(trace.hops))]
    return [_("{hop} (forced)", hop=name) if hop in trace.changes.forced else name for hop, name in enumerate(names)]


def _some(items: Sequence[object]) -> str:
    return listed([*items[:MOST_LISTED], "…"] if len(items) > MOST_LISTED else items)


def changes(trace: Trace, maths: bool = False) -> list[str]:
    """A phrase for each what-if that took effect, to follow "With"."""
    made, phrases = trace.changes, []
    if hidden := [fact + 1 for fact in sorted(made.hidden)]:
        several = _("notes {facts} hidden", facts=_some(hidden))
        phrases.append(several if len(hidden) > 1 else _("note {fact} hidden", fact=hidden[0]))
    for hop, fact in made.forced.items():
        phrases.append(_("{hop} forced onto note {fact}", hop=hop_name(hop + 1, maths), fact=fact + 1))
    if made.time_off:
        phrases.append(_("time off"))
    if made.capacity:
        phrases.append(_("memory slots limited to {count}", count=made.capacity))
    if made.policy:
        phrases.append(_(OVERWRITING[made.policy]))
    if made.temperature is not None:
        phrases.append(_("temperature {value}", value=made.temperature))
    if made.edited_words:
        phrases.append(_("edited numbers for “{words}”", words=_some(made.edited_words)))
    return phrases


def changed(trace: Trace, maths: bool = False) -> str:
    """The what-ifs as a sentence that does not give the answer away. Empty if the model ran as trained."""
    return _("This run has {changes}.", changes=listed(changes(trace, maths))) if trace.changes else ""


def skipped(left_out: Sequence[Skipped]) -> str:
    """What the reader left out, and why. Empty if it read everything."""
    parts = []
    for line, text, reason in left_out[: MOST_LISTED + 1]:
        start = text if len(text) <= 40 else f"{text[:39]}…"
        parts.append(_("“{text}” on line {line} ({why})", text=start, line=line, why=_(REASONS[reason])))
    return _("Skipped: {parts}.", parts=_some(parts)) if parts else ""


def _forced(trace: Trace, hop: Hop) -> int | None:
    return trace.changes.forced.get(trace.hops.index(hop))


def question(trace: Trace, maths: bool) -> str:
    if trace.kind == "entnet":
        return _(
            "This network keeps a slot for each name. A note's share is how much it wrote to the slots that were read."
        )
    held = int(np.isfinite(trace.hops[0].scores).sum())
    if maths:
        return _("The question becomes the query u. Facts in memory: {count}.", count=held)
    return _(
        "The network keeps each fact as a separate note, and has {count}. Which would you look at first?",
        count=held,
    )


def score(trace: Trace, hop: Hop, maths: bool) -> str:
    forced = _forced(trace, hop)
    if not np.isfinite(hop.scores).any():
        return _("The memory is empty, so there is nothing to score.")
    if trace.duels and forced is not None:
        return _("Each number says how a note does against note {fact}, which is forced to win.", fact=forced + 1)
    if trace.duels and maths:
        return _("Facts duel in pairs, oldest first, and the winner stays. Each number is s(x, fact, winner).")
    if trace.duels:
        return _("The notes are compared two at a time. Each number says how a note does against the winner.")
    if trace.kind == "entnet":
        return _("This network scores its slots, not the notes. Each number here is the logarithm of a note's share.")
    best = int(np.nanargmax(hop.scores))
    values = {"fact": best + 1, "score": signed(hop.scores[best])}
    if not maths:
        said = _("Each note gets points for how well it fits. Note {fact} has the most, with {score}.", **values)
    elif trace.kind == "kv":
        said = _("Each key is scored, and a fact pools its keys. The highest is fact {fact}, with {score}.", **values)
    elif trace.timed:
        said = _("Each fact scores u · m, time terms included. The highest is fact {fact}, with {score}.", **values)
    else:
        said = _("Each fact scores u · m, with no time terms. The highest is fact {fact}, with {score}.", **values)
    if forced is None:
        return said
    return f"{said} " + _("But note {fact} is forced, whatever the scores.", fact=forced + 1)


def weigh(trace: Trace, hop: Hop, maths: bool) -> str:
    temperature = trace.changes.temperature
    if _forced(trace, hop) is not None:
        return _where(trace, hop)
    if trace.kind == "entnet":
        how = _("The slots share the attention, and each note is credited for what it wrote to them.")
    elif trace.hard or temperature == 0:
        how = _("The argmax keeps one fact and drops the rest.") if maths else _("The winner takes all the attention.")
    elif not maths:
        how = _("Points become shares of attention.")
    elif temperature:
        how = _("Softmax turns the scores, divided by {value}, into weights that sum to 1.", value=temperature)
    else:
        how = _("Softmax turns the scores into weights that sum to 1.")
    return f"{how} {_where(trace, hop)}"


def _where(trace: Trace, hop: Hop) -> str:
    """Where the attention went: to nothing, to one note, or to several."""
    if (forced := _forced(trace, hop)) is not None:
        given = {"fact": forced + 1, "share": percent(hop.weights[forced])}
        if trace.kind == "entnet":
            return _("Forced: only note {fact} may write to the slots. It makes up {share} of what is read.", **given)
        return _("Forced: note {fact} gets {share} because you chose it, not for its score.", **given)
    if hop.top is None:
        if trace.hard:
            return _("No note beats “stop”, so the search ends.")
        return _("{share} goes to “nothing”: no note adds much.", share=percent(hop.nothing_weight))
    first, *others = np.argsort(-hop.weights, kind="stable")[:2].tolist()
    values = {"fact": first + 1, "share": percent(hop.weights[first])}
    if trace.hard:
        tied = [
            fact
            for fact in np.flatnonzero(np.abs(hop.scores - hop.scores[first]) <= TIE).tolist()
            if not hop.weights[fact]
        ]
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
    if number in trace.changes.forced:
        return _("{hop} does not search.", hop=name) + f" {_where(trace, hop)} {_lead(trace, number)}".rstrip()
    if number and hop.top is not None and hop.top == trace.hops[number - 1].top and hop.weights[hop.top] > 0.8:
        return _("{hop} finds nothing better, and stays on note {fact}.", hop=name, fact=hop.top + 1)
    opening = (
        _("{hop} searches for “{word}”.", hop=name, word=word) if word else _("{hop} searches the notes.", hop=name)
    )
    return f"{opening} {_where(trace, hop)} {_lead(trace, number)}".strip()


def _lead(trace: Trace, number: int) -> str:
    """The word of this hop's fact that the next hop goes by, if there is one."""
    top, following = trace.hops[number].top, trace.hops[number + 1 : number + 2]
    word, keys = (following[0].sought, following[0].sought_term.keys) if following else ("", ())
    if (
        top is not None
        and word
        and number + 1 not in trace.changes.forced
        and following[0].top != top
        and {own.key for own in trace.parsed.facts[top]}.issuperset(keys)
    ):
        return _("That note leads on to “{word}”.", word=word)
    return ""


def read(trace: Trace, hop: Hop, maths: bool) -> str:
    if trace.kind == "entnet":
        return _("The readout is u = Σ p h, over the slots.") if maths else _("The slots are blended by their shares.")
    if hop.top is None:
        return _("There is next to nothing to read.")
    if trace.hard:
        return _("Note {fact} is read whole, and no other.", fact=hop.top + 1)
    values = {"fact": hop.top + 1, "share": percent(hop.weights[hop.top])}
    if maths and trace.kind == "kv":
        return _("The readout is o = Σ p v, in which the values of fact {fact} have weight {share}.", **values)
    if maths:
        return _("The readout is o = Σ p c, in which fact {fact} has weight {share}.", **values)
    return _("The notes are blended by their shares. Note {fact} makes up {share} of the blend.", **values)


def update(trace: Trace, number: int, maths: bool) -> str:
    hop = trace.hops[number]
    if trace.hard and hop.top is None:
        how = _("The question stays as it is.")
    elif trace.duels:
        how = (
            _("The fact joins the input, in a block of its own: [x, m].")
            if maths
            else _("The note is put beside the question.")
        )
    elif not maths:
        how = _("What was read is added to the question.")
    elif trace.kind == "entnet":
        how = _("The answer is scored from φ(q + H u).")
    elif trace.kind == "kv":
        how = _("The next query is R(q + o).")
    elif trace.any_words:
        how = _("The next query is H u + o.")
    else:
        how = _("The next query is made from u and o.")
    return f"{how} " + (_lead(trace, number) or _("The best answer so far is “{word}”.", word=hop.ranking[0].word))


def answer(trace: Trace, maths: bool, truth: str | None) -> str:
    best = trace.ranking[0]
    values = {"word": best.word, "share": percent(best.value)}
    if trace.duels:
        said = _("Each candidate answer is scored, and “{word}” wins.", word=best.word)
    elif trace.unsure:
        said = _("The network is unsure. Its best guess is “{word}”, at {share}.", **values)
    elif best.word in UNKNOWN:
        said = _("The network finds no answer in the notes that it read, and is {share} sure of that.", **values)
    elif maths and trace.any_words:
        said = _("R reads the question with the facts that the hops found, and gives “{word}” {share}.", **values)
    elif maths:
        said = _("The last query scores each candidate answer, and softmax gives “{word}” {share}.", **values)
    else:
        said = _("The network answers “{word}”, and is {share} sure.", **values)
    if truth is None or is_right(trace, truth):
        return said
    if trace.changes:  # the what-ifs may be to blame, not the model
        return f"{said} " + _("The true answer is “{word}”, but this run was changed.", word=truth)
    return f"{said} " + _("That is wrong: the true answer is “{word}”.", word=truth)


def margins(trace: Trace, maths: bool) -> str:
    """How far ahead each hop's choice was, and the answer."""
    parts = []
    for number, hop in enumerate(trace.hops, 1):
        scores = np.append(hop.scores, np.nan if hop.nothing_score is None else hop.nothing_score)
        winner = len(hop.scores) if hop.top is None else hop.top
        rivals = [int(i) for i in np.argsort(-scores)[:2] if i != winner and not np.isnan(scores[i])]
        if (forced := trace.changes.forced.get(number - 1)) is not None:
            parts.append(_("{hop}: forced onto note {fact}.", hop=hop_name(number, maths), fact=forced + 1))
        elif hop.top is not None and rivals and scores[winner] >= scores[rivals[0]]:  # blended facts may trail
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
        lead = (signed if trace.duels else percent)(first.value - second.value)
        parts.append(_("The answer leads “{word}” by {lead}.", word=second.word, lead=lead))
    return " ".join(parts)


_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")  # Chinese goes by the character
_FILLERS = frozenset(("the", "a", "an", "in", "at", "on", "is", "s", "it", "he", "she", *"在里裡中是的他她它"))


def is_right(trace: Trace, truth: str) -> bool:
    """People write “Mary is in the kitchen.” for “kitchen”: the answer, plus fillers and words of the question."""
    if same_answer(trace.answer, truth):
        return True
    said, wanted, asked = (_WORD.findall(text.casefold()) for text in (trace.answer, truth, trace.question))
    spare = _FILLERS | set(asked)
    return bool(said) and any(
        wanted[start : start + len(said)] == said and spare.issuperset(wanted[:start] + wanted[start + len(said) :])
        for start in range(len(wanted))
    )
