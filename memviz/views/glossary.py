"""Terms that explain themselves on hover, focus or tap."""

import re
from html import escape

from memviz.language import N_, _

MEANINGS = {
    "network": N_("A program that learned from examples to keep facts, and to look them up when asked."),
    "hop": N_("One look through the memory: score every fact, then read the ones that score best."),
    "attention": N_("How much of one look goes to each fact. The shares add up to 100%."),
    "vector": N_("A list of numbers that stands for a word, a sentence or a question."),
    "query": N_("The question, as numbers. It changes after each look, by what was read."),
    "slot": N_("One place in memory. It holds one fact."),
    "softmax": N_("Turns any scores into positive shares that add up to 1. Higher scores get much more."),
    "argmax": N_("Picks the single highest score, and ignores the rest."),
    "temperature": N_("Divides the scores before they become shares. Low favours the winner; high evens them out."),
    "ablation": N_("Switching off one part of a trained model, to see what that part was doing."),
    "memnn": N_(
        "The first memory network (2014). Each look picks exactly one fact; it must be shown which during training."
    ),
    "memn2n": N_(
        "The 2015 memory network. Each look blends all the facts, so the paper's can learn from answers alone. Ours, for any words, was also shown which facts matter."
    ),
    "key": N_("The vector that a fact is found by. Its value is the vector that is read once it is found."),
}


def with_terms(text: str) -> str:
    """Text -> HTML, in which each [word](key) carries its meaning."""

    def term(match: re.Match[str]) -> str:
        if match[2] not in MEANINGS:
            return match[0]
        return f'<span class="term" tabindex="0" data-meaning="{escape(_(MEANINGS[match[2]]))}">{match[1]}</span>'

    return re.sub(r"\[([^\[\]]+)\]\((\w+)\)", term, escape(text))
