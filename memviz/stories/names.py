"""Words -> names: "the old living room" is one word to a model, and the same one wherever the story uses it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from memviz.stories.lexicon import Kind, is_chinese, lexicon, nouns_of
from memviz.stories.words import EDGE, Word, tagged_words

_SKIPPED = (Kind.DETERMINER, Kind.ADJECTIVE, Kind.POSSESSIVE, Kind.LOCATIVE, Kind.PARTICLE, Kind.ADVERB)
GIVING = frozenset(lexicon("en").verbs["give"] + lexicon("zh").verbs["give"])
_BARE_PLACES = frozenset(lexicon("en").words["bare_places"])


class Phrase(NamedTuple):
    """One word, or a run of nouns with the adjectives and owners before it."""

    parts: tuple[Word, ...]
    modifiers: tuple[Word, ...] = ()

    @property
    def kind(self) -> Kind:
        return self.parts[0].kind

    @property
    def key(self) -> str:
        return _join([part.key for part in self.parts])


def _join(texts: Sequence[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return ("" if any(map(is_chinese, texts)) else " ").join(texts).replace(" 's", "'s")


@lru_cache(maxsize=8192)
def _phrases(sentence: str) -> tuple[Phrase, ...]:
    """Gather runs of nouns, and leave out articles, adverbs and particles."""
    words = tagged_words(sentence)
    phrases: list[Phrase] = []
    run: list[Word] = []
    modifiers: list[Word] = []

    def close() -> None:
        if run:
            phrases.append(Phrase(tuple(run), tuple(modifiers)))
            run.clear()
            modifiers.clear()

    for index, word in enumerate(words):
        following = words[index + 1].kind if index + 1 < len(words) else None
        if run and word.kind is Kind.NOUN and _is_manner(word, following):
            if word.key == "地":  # the manner is the two characters before it, or four in a long run
                del run[max(1, len(run) - (4 if len(run) > 5 else 2)) :]
            close()
        elif word.kind is Kind.NOUN:
            doing = word.key.endswith("ing") and following is Kind.DETERMINER  # "in the garage washing the car"
            if doing or (word.key in _BARE_PLACES and following is not Kind.NOUN):
                close()
            run.append(word)
        elif word.key == "of" and run:
            run.append(word)
        elif word.kind is Kind.DETERMINER and run and run[-1].key == "of":
            continue
        elif word.kind is Kind.POSSESSIVE and following in (Kind.NOUN, Kind.ADJECTIVE):
            modifiers += [*run, word]
            run.clear()
        elif word.kind is Kind.LOCATIVE and following is Kind.POSSESSIVE:
            run.append(word)
        elif word.kind is Kind.ADJECTIVE:
            close()
            modifiers.append(word)
        elif not (modifiers and not run and word.text == ","):
            close()
            if word.kind not in _SKIPPED:
                phrases.append(Phrase((word,)))
                modifiers.clear()
    close()
    return tuple(phrases)


def _is_manner(word: Word, following: Kind | None) -> bool:
    """An unlisted adverb: "Priya hastily", 小明兴奋地."""
    if word.key == "地":
        return following in (Kind.VERB, Kind.PREPOSITION)
    return (
        word.key.endswith("ly")
        and len(word.key) > 5
        and word.text.islower()
        and not word.key.endswith(("fly", "family"))
    )


def named_words(facts: Sequence[str], questions: Sequence[str]) -> list[tuple[Word, ...]]:
    """The words that a model reads in each fact, then in each question."""
    tagged = [tagged_words(sentence) for sentence in (*facts, *questions)]
    if not any(word.kind in (Kind.VERB, Kind.PREPOSITION) for words in tagged for word in words):
        return tagged  # some other language: nothing says where its names end
    sentences = [_phrases(sentence) for sentence in (*facts, *questions)]
    asked = {phrase.key for sentence in sentences[len(facts) :] for phrase in sentence if phrase.kind is Kind.NOUN}
    alone = {phrase.key for sentence in sentences for phrase in sentence if phrase.kind is Kind.NOUN}
    sentences = [_split_runs(sentence, alone, asked) for sentence in sentences]
    short = _short_forms(sentences[: len(facts)], asked)

    # "red ball" and "blue ball" stay apart, unless the story also says just "ball".
    described: defaultdict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        for phrase in sentence:
            if phrase.kind is Kind.NOUN:
                described[phrase.key].add(_join([word.key for word in phrase.modifiers]))

    def name(phrase: Phrase) -> Word:
        if phrase.kind is not Kind.NOUN:
            return phrase.parts[0]
        key = phrase.key
        if len(described[key]) > 1 and "" not in described[key]:
            phrase = Phrase(phrase.modifiers + phrase.parts)
            key = phrase.key
        return Word(_join([part.text for part in phrase.parts]), short.get(key, key), Kind.NOUN)

    return [tuple(map(name, sentence)) for sentence in sentences]


def _split_runs(sentence: tuple[Phrase, ...], alone: set[str], asked: set[str]) -> tuple[Phrase, ...]:
    """Cut a person from what follows with no word between: "Priya sauntered to", "gave Mary milk"."""
    result: list[Phrase] = []
    for index, phrase in enumerate(sentence):
        cut = 0
        if len(phrase.parts) > 1 and phrase.key not in asked:
            previous = sentence[index - 1].parts[0] if index else EDGE
            following = sentence[index + 1].parts[0] if index + 1 < len(sentence) else EDGE
            if previous.kind is Kind.JOINER:
                cut = _subject_length(phrase, following, alone, opens=not index)
            elif previous.key in GIVING and following.key != "to":
                cut = _known_head(phrase, alone)
                cut *= Phrase(phrase.parts[cut:]).key in alone
        result += [Phrase(phrase.parts[:cut], phrase.modifiers), Phrase(phrase.parts[cut:])] if cut else [phrase]
    return tuple(result)


def _known_head(phrase: Phrase, alone: set[str]) -> int:
    """How many words at the start of the run are a name elsewhere."""
    heads = {end: Phrase(phrase.parts[:end]).key for end in range(1, len(phrase.parts))}
    return max((end for end, head in heads.items() if head in alone or head in nouns_of("women", "men")), default=0)


def _subject_length(phrase: Phrase, following: Word, alone: set[str], opens: bool) -> int:
    head, chinese = _known_head(phrase, alone), is_chinese(phrase.key)
    complete = following.kind is Kind.VERB or following.key in ("and", "和", "跟", "与", "把", "将", "在", "从")
    if chinese:  # one more character may be a longer name (李明华), unless it starts a verb (溜到)
        return head * (len(phrase.parts) - head > 1 or not complete or following.key in ("到", "进", "回", "给"))
    return 0 if complete else head or (len(phrase.parts) - 1) * opens  # with no listed verb, the last word is the verb


def _short_forms(facts: list[tuple[Phrase, ...]], asked: set[str]) -> dict[str, str]:
    """ "Where is the violin?" means the "antique violin", if the story has no other."""
    longer: defaultdict[str, set[str]] = defaultdict(set)
    told = {phrase for sentence in facts for phrase in sentence if phrase.kind is Kind.NOUN}
    for phrase in told:
        if len(phrase.parts) > 1 and phrase.key not in asked:
            keys = [part.key for part in phrase.parts]
            endings = [_join(keys[start:]) for start in range(1, len(keys))]
            for ending in [*endings, _join(keys[: keys.index("of")]) if "of" in keys else keys[0] * keys[0].isascii()]:
                if ending in asked and len(ending) > 1:
                    longer[ending].add(phrase.key)
    plain = {phrase.key for phrase in told}
    return {
        long: short
        for short, (long, *others) in sorted(longer.items())
        if not others and (short not in plain or long.endswith(short))
    }
