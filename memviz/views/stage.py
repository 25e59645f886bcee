"""Trace -> everything the stage draws. All numbers and words are settled here; web/stage.js only shows them."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from memviz.language import _
from memviz.models.trace import Trace
from memviz.stories.parsed import Clause
from memviz.stories.tokens import spelled
from memviz.views import captions
from memviz.views.palette import css_variables
from memviz.views.rows import folded, percent, row_label, row_numbers, shown_facts, signed

Json = dict[str, Any]


@cache
def web_file(name: str) -> str:
    text = (Path(__file__).parent / "web" / name).read_text("utf-8")
    return css_variables() + text if name.endswith(".css") else text


@dataclass(frozen=True)
class Staging:
    maths: bool = False
    detailed: bool = False  # four steps a hop, not one
    at_answer: bool = False  # open on the last step
    truth: str | None = None
    truth_note: str = ""  # why there is no true answer
    support: tuple[int, ...] = ()  # facts to mark as labelled
    scene: str = ""  # the stage keeps its step until this changes


def stage_data(trace: Trace, staging: Staging) -> Json:
    rows = folded(len(trace.facts), shown_facts(trace, also=staging.support))
    truth = staging.truth
    return {
        "hard": trace.hard,
        "scene": staging.scene,
        "atAnswer": staging.at_answer,
        "question": _spans(trace.question, trace.parsed.questions[-1], trace),
        "rows": [_row(trace, row, staging) for row in rows]
        + [_nothing_row(trace)] * (trace.hops[0].nothing_score is not None),
        "hops": [_hop(trace, number, rows, staging.maths) for number in range(len(trace.hops))],
        "steps": _steps(trace, staging),
        "answer": trace.answer,
        "unsure": trace.unsure,
        "verdict": staging.truth_note if truth is None else _("True answer: {word}", word=truth),
        "right": None if truth is None else captions.is_right(trace, truth),
        "newWords": bool(trace.unknown_words),
        "impliedWords": any(word.implied for clause in trace.parsed.clauses() for word in clause),
        "labels": {
            "stage": _("The network answers, step by step"),
            "back": _("Back"),
            "next": _("Next"),
            "play": _("Play"),
            "pause": _("Pause"),
            "question": _("Question"),
            "memory": _("Memory") if staging.maths else _("Notes"),
            "answer": _("Answer"),
            "seeking": _("Searching for"),
            "soFar": _("Best answers so far"),
            "weights": _("weight, 0 to 1") if staging.maths else _("attention, none to all"),
            "scores": _("score, low to high") if staging.maths else _("points, low to high"),
            "winner": _("the winner"),
            "newWord": _("new word"),
            "implied": _("who or what the network takes to be meant"),
            "guess": _("only a guess"),
        },
    }


def _spans(text: str, clause: Clause, trace: Trace) -> list[Json]:
    """The sentence exactly as typed, cut at the words that the model read, with any name that it wrote in."""
    spans: list[Json] = []
    done, lowered = 0, "".join(letter.lower()[0] for letter in text)
    for implied, group in groupby(clause, lambda word: word.implied):
        words = list(group)
        if implied:
            spans.append({"text": spelled(words), "key": words[-1].key, "implied": True})
            continue
        for word in words:
            if (start := lowered.find(word.text.lower(), done)) >= 0:
                end, new = start + len(word.text), word.text.lower() in trace.unknown_words
                spans += [{"text": text[done:start]}, {"text": text[start:end], "key": word.key, "new": new}]
                done = end
    return [*spans, {"text": text[done:]}]


def _row(trace: Trace, row: list[int], staging: Staging) -> Json:
    if len(row) > 1:
        return {"number": "⋯", "spans": [{"text": row_label(trace, row)}], "kind": "fold", "tag": ""}
    (fact,) = row
    gone = bool(np.isnan(trace.hops[0].scores[fact]))
    tag = _("hidden") if fact in trace.hidden else _("forgotten") if gone else _("labelled") * (fact in staging.support)
    spans = _spans(trace.facts[fact], trace.parsed.facts[fact], trace)
    return {"number": str(fact + 1), "spans": spans, "kind": "gone" if gone else "fact", "tag": tag}


def _nothing_row(trace: Trace) -> Json:
    return {"number": "–", "spans": [{"text": _("stop") if trace.hard else _("nothing")}], "kind": "nothing", "tag": ""}


def _hop(trace: Trace, number: int, rows: list[list[int]], maths: bool) -> Json:
    hop = trace.hops[number]
    scores, weights, top = row_numbers(hop, rows)
    largest = max((abs(score) for score in scores if np.isfinite(score)), default=0) or 1
    searched = number not in trace.changes.forced
    best = hop.ranking[:3]
    span = (best[0].value - hop.ranking[-1].value) or 1
    return {
        "name": captions.hop_names(trace, maths)[number],
        "top": top,
        "found": hop.top is not None,
        "seeks": hop.sought if searched else "",
        "keys": list(hop.sought_term.keys) if searched else [],
        "scores": [{"text": signed(s), "fill": s / largest} if np.isfinite(s) else None for s in scores],
        "weights": [
            {"text": percent(w), "fill": w} if np.isfinite(s) else None for s, w in zip(scores, weights, strict=True)
        ],
        "ranking": [
            {"word": word, "text": signed(value), "fill": 1 - (best[0].value - value) / span}
            if trace.duels
            else {"word": word, "text": percent(value), "fill": value}
            for word, value in best
        ],
    }


def _steps(trace: Trace, staging: Staging) -> list[Json]:
    maths = staging.maths
    steps = [(-1, "question", _("Question"), captions.question(trace, maths))]
    for number, hop in enumerate(trace.hops):
        name = captions.hop_name(number + 1, maths)
        if not staging.detailed:
            steps.append((number, "look", name, captions.look(trace, number, maths)))
            continue
        parts = {
            "score": (_("Score"), captions.score(trace, hop, maths)),
            "weigh": (_("Weigh"), captions.weigh(trace, hop, maths)),
            "read": (_("Read"), captions.read(trace, hop, maths)),
            "update": (_("Update"), captions.update(trace, number, maths)),
        }
        steps += [(number, phase, f"{name} · {title}", caption) for phase, (title, caption) in parts.items()]
    steps.append((len(trace.hops) - 1, "answer", _("Answer"), captions.answer(trace, maths, staging.truth)))
    return [dict(zip(("hop", "phase", "name", "caption"), step, strict=True)) for step in steps]
