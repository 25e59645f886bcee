"""All the kinds of tale, in the shares in which the main models train on them, and typed as people type."""

import re
from collections.abc import Callable
from functools import partial
from random import Random

from memviz.simulator import puzzles
from memviz.simulator.relations import chain_tale, update_tale
from memviz.simulator.tale import REFERENCE, Tale
from memviz.simulator.teller import Teller, without_article
from memviz.simulator.tracking import tracking_tale
from memviz.simulator.wording import Wording
from memviz.simulator.written import written_tale

Maker = Callable[[Teller], Tale | None]  # None if the draw made no sense


def _written(teller: Teller) -> Tale | None:
    story = teller.rng.choice(teller.wording.stories)
    return None if story.held_out else written_tale(teller, story, teller.rng.choice((0.3, 0.8, 1)))


def _tracking(teller: Teller, shortest: int, longest: int, everything: float) -> Tale | None:
    styles = ("walking", "together", "doubting", "giving", "giving", "carrying", "carrying", "carrying", "carrying")
    style = "everything" if teller.rng.random() < everything else teller.rng.choice(styles)
    return tracking_tale(teller, teller.rng.randint(shortest, longest), style)


def _misleading(teller: Teller) -> Tale | None:
    """Two to four notes, of which the latest often only looks like the answer: "Tom waved to Ann"."""
    return tracking_tale(teller, teller.rng.randint(2, 4), "misleading")


# Each kind: its weight, the chance that it is worded plainly, and what makes it.
KINDS: dict[str, tuple[float, float, Maker]] = {
    "written": (40, 0, _written),
    "fact": (8, 0, partial(chain_tale, length=1)),
    "chain of two": (10, 0, partial(chain_tale, length=2)),
    "chain of three": (3.5, 0, partial(chain_tale, length=3)),
    "absent fact": (3, 0, partial(chain_tale, length=1, absent=True)),
    "broken chain": (1.2, 0, partial(chain_tale, length=2, absent=True)),
    "update": (3, 0, update_tale),
    "short tracking": (8, 0, partial(_tracking, shortest=1, longest=7, everything=0.8)),
    "misleading": (9, 0, _misleading),
    "plain tracking": (7, 1, partial(_tracking, shortest=2, longest=12, everything=0)),
    "middling tracking": (8, 0.6, partial(_tracking, shortest=10, longest=24, everything=0.35)),
    "long tracking": (4.5, 0.6, partial(_tracking, shortest=25, longest=64, everything=0.35)),
    "comparison": (4, 0.35, puzzles.comparison_tale),
    "neighbour": (2.5, 0.6, puzzles.neighbour_tale),
    "layout": (1.5, 0.8, puzzles.layout_tale),
    "route": (1.5, 0.8, puzzles.route_tale),
    "rule": (1, 0.4, puzzles.rule_tale),
    "likeness": (0.7, 0.8, puzzles.likeness_tale),
    "timetable": (1.5, 0.6, puzzles.timetable_tale),
    "motive": (0.4, 0.6, puzzles.motive_tale),
}


def random_kind(rng: Random) -> str:
    return rng.choices(list(KINDS), [weight for weight, _plain, _maker in KINDS.values()])[0]


def make_tale(rng: Random, wording: Wording, kind: str) -> Tale:
    _weight, plain_share, maker = KINDS[kind]
    plain = rng.random() < plain_share
    while not (tale := maker(Teller(rng, wording, plain))):
        pass
    return proofread(tale)


def proofread(tale: Tale) -> Tale:
    """Mend what filling the slots left: doubled articles, "a apple", and sentences with no capital."""
    starts = [True, *(note.endswith((".", "!", '"')) for note in tale.notes)]
    notes = tuple(_mended(note, capital) for note, capital in zip(tale.notes, starts, strict=False))
    return Tale(notes, _mended(tale.question, True), without_article(tale.answer).strip("《》"), tale.support)


def _mended(text: str, capital: bool) -> str:
    text = re.sub(r"\b(?:[Tt]he|an?|A|[Mm]y|[Oo]ur|[Hh]is|[Hh]er) (?=(?:[Tt]he|an?|my|our) )", "", text)
    text = re.sub(r"\b(?:an?) (?=([a-zA-Z]))", lambda a: "an " if a[1] in "aeiouAEIOU" else "a ", text)
    text = re.sub(r" +(?=[ .,?])", "", text).replace("《《", "《").replace("》》", "》").strip()
    return text[0].upper() + text[1:] if capital else text


def sloppily_typed(rng: Random, tale: Tale) -> Tale:
    """No capitals, no articles, commas for full stops or no punctuation at all, and now and then a slip."""
    texts = [*tale.notes, tale.question]
    if rng.random() < 0.14:
        texts = [text.lower() for text in texts]
    elif rng.random() < 0.04:
        texts[-1] = texts[-1].lower()
    if rng.random() < 0.04:
        texts = [re.sub(r"(?<![\[\w])(?:the|a) ", "", text) for text in texts]
    if rng.random() < 0.03:
        texts = [text.replace("'", "") if not REFERENCE.search(text) else text for text in texts]
    if rng.random() < 0.05:
        where = rng.randrange(len(texts))
        words = [word for word in re.findall(r"\b[a-z]{5,}\b", texts[where]) if word not in tale.answer.lower()]
        if words and " ".join(texts).count(word := rng.choice(words)) == 1:
            slip = rng.randrange(1, len(word) - 1)
            texts[where] = texts[where].replace(word, word[:slip] + word[slip + 1 :])
    if rng.random() < 0.2:
        texts[-1] = texts[-1].rstrip("?？")
    if rng.random() < 0.14:
        stops = rng.choice(({".": "", "。": ""}, {".": ",", "。": "，"}))
        texts[:-1] = [text[:-1] + stops.get(text[-1], text[-1]) for text in texts[:-1]]
    return tale._replace(notes=tuple(texts[:-1]), question=texts[-1])
