"""Story -> clauses, the units that go into memory: one event each, with its subject named.

This is the preprocessing that the Memory Networks paper allows I: parsing, and resolving pronouns.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile

from memviz.stories.lexicon import lexicon, nouns_of
from memviz.stories.names import GIVING, named_words
from memviz.stories.story import Story, within_word_limit
from memviz.stories.wording import is_chinese
from memviz.stories.words import Word, plain_words

Clause = tuple[Word, ...]
_AND = Word("", "and", "joiner")
_RECALLED = 50  # how many people back a pronoun can point
_GROUP = 10  # the most names that one pronoun can stand for


@dataclass(frozen=True)
class Parsed:
    facts: list[list[Clause]]  # each fact has at least one clause
    questions: list[Clause]
    story: Story  # with a fact for each of these, where a sentence was cut into several

    def clauses(self) -> list[Clause]:
        """Those of every fact, and of the last question."""
        return [*(clause for fact in self.facts for clause in fact), self.questions[-1]]


def parse_plainly(
    story: Story, known: Container[str], split: Callable[[str, Container[str]], Clause] = plain_words
) -> Parsed:
    """One clause a sentence and every word kept: for models trained on files in any language."""
    texts = (*story.facts, *(question.text for question in story.questions))
    sentences = within_word_limit((split(text, known) for text in texts), len)
    return Parsed([[fact] for fact in sentences[: len(story.facts)]], sentences[len(story.facts) :], story)


def parse(story: Story) -> Parsed:
    sentences = named_words(story.facts, [question.text for question in story.questions])
    asked_at: dict[int, list[Clause]] = {}
    for question, words in zip(story.questions, sentences[len(story.facts) :], strict=True):
        asked_at.setdefault(question.position, []).append(words)
    cast, questions = _Cast(), list[Clause]()

    def facts() -> Iterator[list[Clause]]:
        for position in range(len(story.facts) + 1):
            if position in asked_at:
                questions.extend(_tidy(cast.resolve(words)) for words in asked_at[position])
            if position < len(story.facts):
                told = [cast.tell(_tidy(clause)) for clause in _split(sentences[position])]
                yield [own for clause in told for own in _for_each_subject(clause)]

    # A pronoun may stand for several names, so the words are counted again.
    return Parsed(within_word_limit(facts(), lambda clauses: sum(map(len, clauses))), questions, story)


def has_predicate(words: Sequence[Word]) -> bool:
    return any(word.kind == "verb" or (word.kind == "preposition" and i > 0) for i, word in enumerate(words))


def _split(words: Clause) -> Iterator[Clause]:
    """Cut where one event ends and another starts."""
    start = 0
    for index, word in enumerate(words):
        if word.kind == "noun":
            continue
        if word.kind == "joiner" and has_predicate(words[start:index]):
            rest = words[index + 1 :]
            end = next((i for i, later in enumerate(rest) if later.kind in ("verb", "preposition")), None)
            # In "took the ball and the milk and left", the last joiner before the verb is the cut.
            if end is not None and (end == 0 or rest[end - 1].kind != "joiner"):
                yield words[start:index]
                start = index + 1
        elif index > start and _acts_in_chinese(word) and _starts_serial_verb(words[start:index], words[index + 1 :]):
            yield words[start:index]
            start = index
    yield words[start:]


def _acts_in_chinese(word: Word) -> bool:
    return word.key in ("把", "将") or (word.kind == "verb" and word.key not in GIVING and is_chinese(word.key))


def _starts_serial_verb(before: Clause, after: Clause) -> bool:
    """Chinese joins events with no word between: 去厨房｜拿了苹果."""
    rest = takewhile(lambda later: later.kind != "joiner", after)
    named = before[-1].kind == "noun" and any(later.kind in ("noun", "pronoun") for later in rest)
    return named and any(earlier.kind == "verb" for earlier in before)


def _for_each_subject(words: Clause) -> list[Clause]:
    """ "Ann and Tom took a map" is an event for each of them. Moving together stays one event."""
    shared = len(words) > 3 and words[0].kind == words[2].kind == "noun" and words[1].kind == "joiner"
    if shared and words[1].text != "," and words[3].kind == "verb" and words[3].key not in _PLACING:
        return [(words[0], *words[3:]), words[2:]]
    return [words]


_PLACING = frozenset(
    phrase.split()[0]
    for language in ("en", "zh")
    for group in ("go", "enter", "be", "stay", "ride")
    for phrase in lexicon(language).verbs.get(group, ())
)


def _tidy(words: Clause) -> Clause:
    """Drop stray joiners, and helping verbs: "has gone" and "is going" read as "go"."""
    kept: list[Word] = []
    for word, following in pairwise((*words, _AND)):
        stray = word.kind == "joiner" and (not kept or following.kind == "joiner")
        helping = word.key in ("be", "have") and following.kind == "verb" and kept and kept[-1].kind != "function"
        if not stray and not helping:
            kept.append(word)
    return tuple(kept)


@dataclass
class _Cast:
    """Who and what the story has mentioned, so that a pronoun or a missing subject can be named."""

    people: dict[str, None] = field(default_factory=dict)  # an ordered set, the most prominent last
    pronoun_of: dict[str, str] = field(default_factory=dict)
    subjects: list[str] = field(default_factory=list)
    group: list[str] = field(default_factory=list)
    thing: list[str] = field(default_factory=list)

    def tell(self, words: Clause) -> Clause:
        unnamed = words and words[0].kind != "noun" and words[0].key not in ("be", "it") and not _subjects(words)
        if unnamed and has_predicate((_AND, *words)):
            words = (*_listed(self.subjects, ""), *words)
        words = self.resolve(words)
        if len(words) == 3 and words[1].key in GIVING and is_chinese(words[1].key):  # 小军又递给了婷婷
            words = (*words, *_listed(self.thing, ""))
        self._note(words)
        return words

    def resolve(self, words: Clause) -> Clause:
        if "pronoun" not in [word.kind for word in words]:
            return words
        resolved: list[Word] = []
        for word, following in pairwise((*words, _AND)):
            names = self._referents(word.key, {w.key for w in resolved}) if word.kind == "pronoun" else []
            weather = word.key == "it" and not resolved and following.key in ("be", "rain") and len(words) < 4
            resolved += _listed(names, word.text) if names and not weather else [word]
        return tuple(resolved)

    def _referents(self, pronoun: str, present: set[str]) -> list[str]:
        if pronoun == "it":
            return self.thing or self.subjects
        if pronoun == "they":
            return self.group or list(islice(reversed(self.people), 2))[::-1]
        for person in islice(reversed(self.people), _RECALLED):
            listed = "she" if person in nouns_of("women") else "he" if person in nouns_of("men") else pronoun
            if person not in present and self.pronoun_of.setdefault(person, listed) == pronoun:
                return [person]
        return self.subjects if not present else []

    def _note(self, words: Clause) -> None:
        subjects = [subject for subject in _subjects(words) if subject != "it"]
        keys = [word.key for word in words]
        giving = not GIVING.isdisjoint(keys)
        for previous, word in pairwise(words):
            if word.kind == "noun" and word.key not in subjects:
                receives = previous.key in ("meet", "with", "见到", "遇到", "遇见") or (
                    giving and (previous.key == "to" or (previous.key in GIVING and "to" not in keys))
                )
                if receives or word.key in self.people or word.key in nouns_of("women", "men"):
                    self._mention(word.key)
                elif previous.key in _HANDLING or previous.kind == "noun":
                    self.thing = [word.key]
        at_rest = "be" in keys or "verb" not in [word.kind for word in words]
        for subject in subjects:
            if at_rest and subject not in self.people and subject not in nouns_of("women", "men"):
                self.thing = [subject]  # "The key is in the box", or a person not yet seen to act
                if subject not in nouns_of("things", "places", "other"):
                    self._mention(subject)
            else:
                self._mention(subject)
        subjects = subjects[:_GROUP]
        self.subjects = subjects or self.subjects
        self.group = subjects if len(subjects) > 1 else self.group

    def _mention(self, person: str) -> None:
        self.people.pop(person, None)
        self.people[person] = None


_HANDLING = frozenset(
    {"把", "将", "be", "see", "want", "need", "看见", "看到", "发现"}
    | {
        phrase.split()[-1]
        for language in ("en", "zh")
        for group in ("take", "drop", "put", "give", "carry")
        for phrase in lexicon(language).verbs[group]
    }
    - {"to", "on", "at"}
)


def _subjects(words: Clause) -> list[str]:
    """The names before the first verb, except those that a preposition governs."""
    subjects: dict[str, None] = {}
    for previous, word in pairwise((_AND, *words)):
        if word.kind == "verb":
            break
        joins = previous.kind == "joiner" or (not subjects and previous.kind != "preposition")
        if joins and word.kind in ("noun", "pronoun"):
            subjects[word.key] = None
    return list(subjects)


def _listed(names: list[str], text: str) -> list[Word]:
    return [word for name in names for word in (_AND, Word(text, name, "noun"))][1:]
