"""Stories in a few exact sentence patterns, so that Practice knows their answers for certain."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from memviz.errors import InputError
from memviz.language import _, listed
from memviz.stories.story import Question, Story
from memviz.stories.wording import LANGUAGES, plain_sentence, story_language
from memviz.stories.wording import wording as full_wording

Kind = Literal["move", "take", "where person", "where thing"]


class Sentence(NamedTuple):
    kind: Kind
    person: str = ""
    place: str = ""
    thing: str = ""


class Wording(NamedTuple):
    patterns: dict[Kind, str]
    women: list[str]
    men: list[str]
    places: list[str]
    things: list[str]

    def write(self, sentence: Sentence) -> str:
        return self.patterns[sentence.kind].format(**sentence._asdict())

    def story(self, sentences: Sequence[Sentence]) -> Story:
        *facts, question = map(self.write, sentences)
        return Story(tuple(facts), (Question(question, len(facts)),))


def _short_wording(language: str) -> Wording:
    """The plainest frames, and few enough names to list for the student: as many in each language."""
    kinds: dict[Kind, str] = {"move": "move", "take": "take", "where person": "person", "where thing": "thing"}
    blanks = {"who": "{person}", "place": "{place}", "thing": "{thing}"}
    patterns = {kind: plain_sentence(language, frame, **blanks) for kind, frame in kinds.items()}
    names = full_wording(language)
    return Wording(patterns, names.women[:6], names.men[:6], names.places[:8], names.things[:6])


WORDINGS = {language: _short_wording(language) for language in LANGUAGES}
_LIST_NUMBER = re.compile(r"^\s*\d+[.)、]", re.MULTILINE)
_SENTENCE = re.compile(r"[^.。?!\r\n]+[.。?!]*")


def own_wording() -> Wording:
    return WORDINGS[story_language()]


def rules() -> list[str]:
    """All that `read_patterns` takes, for the student."""
    wording = own_wording()
    blanks = {"person": _("[person]"), "place": _("[place]"), "thing": _("[thing]")}
    return [
        *(pattern.format(**blanks) for pattern in wording.patterns.values()),
        _("People: {words}", words=listed(wording.women + wording.men)),
        _("Places: {words}", words=listed(wording.places)),
        _("Things: {words}", words=listed(wording.things)),
    ]


def _letters(text: str) -> str:
    return re.sub(r"[\s.。?!？]", "", text).casefold()


@cache
def _all_sentences(language: str) -> dict[str, Sentence]:
    wording = WORDINGS[language]
    people = wording.women + wording.men
    sentences = [
        *(Sentence("move", person, place=place) for person in people for place in wording.places),
        *(Sentence("take", person, thing=thing) for person in people for thing in wording.things),
        *(Sentence("where person", person) for person in people),
        *(Sentence("where thing", thing=thing) for thing in wording.things),
    ]
    return {_letters(wording.write(sentence)): sentence for sentence in sentences}


def read_patterns(text: str) -> tuple[Wording, list[Sentence]]:
    """Facts and then one question, in one language. Only case, spaces, full stops and list numbers are free."""
    text = _LIST_NUMBER.sub("", unicodedata.normalize("NFKC", text))
    typed = [piece.strip() for piece in _SENTENCE.findall(text) if _letters(piece)]
    language = max(WORDINGS, key=lambda code: sum(_letters(piece) in _all_sentences(code) for piece in typed))
    sentences = []
    for piece in typed:
        sentence = _all_sentences(language).get(_letters(piece))
        if sentence is None or ("?" in piece and sentence.kind in ("move", "take")):
            raise InputError(
                _("“{sentence}” fits none of the patterns, so the story cannot be checked.", sentence=piece[:80])
            )
        sentences.append(sentence)
    questions = [index for index, sentence in enumerate(sentences) if sentence.kind not in ("move", "take")]
    if len(sentences) < 2 or questions != [len(sentences) - 1]:
        raise InputError(_("Write some facts, and end with one question."))
    return WORDINGS[language], sentences


def supporting_facts(sentences: Sequence[Sentence]) -> list[int]:
    """The facts that answer the closing question, in reasoning order. The last of them names the place."""
    *facts, question = sentences
    person, support = question.person, []
    if question.kind == "where thing":
        takes = [index for index, fact in enumerate(facts) if fact.thing == question.thing]
        if not takes:
            raise InputError(
                _("Nobody picks up “{thing}”, so the story does not say where it is.", thing=question.thing)
            )
        if len({facts[index].person for index in takes}) > 1:
            raise InputError(_("More than one person picks up “{thing}”. Let only one take it.", thing=question.thing))
        person, support = facts[takes[-1]].person, takes[-1:]
    moves = [index for index, fact in enumerate(facts) if fact.kind == "move" and fact.person == person]
    if not moves:
        raise InputError(_("The story does not say where {person} went.", person=person))
    return [*support, moves[-1]]
