"""Tales from the stories in wording/*/stories, with other names in their slots."""

import re

from memviz.simulator.tale import Tale
from memviz.simulator.teller import Teller
from memviz.simulator.wording import WrittenStory, pick_alternatives


def written_tale(teller: Teller, story: WrittenStory, swapped_share: float) -> Tale:
    rng, tale = teller.rng, teller.rng.choice(story.tales)
    teller.pronouns |= dict.fromkeys(story.slots, "it")  # so that no new name is one of the old
    swaps = {phrase: teller.name(kind) for phrase, kind in story.slots.items() if rng.random() < swapped_share}
    swaps = {phrase[0].upper() + phrase[1:]: name for phrase, name in swaps.items()} | swaps  # it may open a sentence
    phrases = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    slots = re.compile(rf"(?<![A-Za-z0-9<])(?:{phrases})(?![A-Za-z0-9>])")

    def filled(text: str) -> str:
        text = pick_alternatives(rng, text)
        return slots.sub(lambda match: swaps[match[0]], text) if swaps else text

    return Tale(tuple(map(filled, tale.notes)), filled(tale.question), filled(tale.answer), tale.support)
