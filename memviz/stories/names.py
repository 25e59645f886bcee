"""Words -> names: "the old living room" is one word to a model, and the same one wherever the story uses it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from memviz.caching import cache_by_size
from memviz.stories.lexicon import Kind, lexicon, nouns_of
from memviz.stories.story import within_word_limit
from memviz.stories.wording import is_chinese
from memviz.stories.words import EDGE, Word, tagged_words
from memviz.turns import paced

_SKIPPED = ("determiner", "adjective", "possessive", "locative", "particle", "adverb")
GIVING = frozenset(lexicon("en").verbs["give"] + lexicon("zh").verbs["give"])
_BARE_PLACES = frozenset(lexicon("en").words["bare_places"])


class Phrase(NamedTuple):
    """One word, or a run of nouns with the adjectives and owners before it."""

    parts: tuple[Word, ...]
    modifiers: tuple[Word, ...]
    whole: Word  # the parts as one word


def _phrase(parts: tuple[Word, ...], modifiers: tuple[Word, ...] = ()) -> Phrase:
    if len(parts) == 1:
        return Phrase(parts, modifiers, parts[0])
    texts, keys, kinds = zip(*parts, strict=True)
    return Phrase(parts, modifiers, Word(_join(texts), _join(keys), kinds[0]))


def _join(texts: Sequence[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return ("" if is_chinese("".join(texts)) else " ").join(texts).replace(" 's", "'s")


@cache_by_size(longest=100)
def _phrases(sentence: str) -> tuple[Phrase, ...]:
    """Gather runs of nouns, and leave out articles, adverbs and particles."""
    words = tagged_words(sentence)
    phrases: list[Phrase] = []
    run: list[Word] = []
    modifiers: list[Word] = []

    def close() -> None:
        if run:
            phrases.append(_phrase(tuple(run), tuple(modifiers)))
            run.clear()
            modifiers.clear()

    for word, (_, _, following) in pairwise((*words, EDGE)):
        text, key, kind = word
        if kind == "noun":
            if run and _is_manner(word, following):
                if key == "地":  # the manner is the two characters before it, or four in a long run
                    del run[max(1, len(run) - (4 if len(run) > 5 else 2)) :]
                close()
                continue
            doing = following == "determiner" and key.endswith("ing")  # "in the garage washing the car"
            if doing or (key in _BARE_PLACES and following != "noun"):
                close()
            run.append(word)
        elif run and key == "of":
            run.append(word)
        elif run and kind == "determiner" and run[-1].key == "of":
            continue
        elif kind == "possessive" and following in ("noun", "adjective"):
            modifiers += [*run, word]
            run.clear()
        elif kind == "locative" and following == "possessive":
            run.append(word)
        elif kind == "adjective":
            close()
            modifiers.append(word)
        elif not (modifiers and not run and text == ","):
            close()
            if kind not in _SKIPPED:
                phrases.append(Phrase((word,), (), word))
                modifiers.clear()
    close()
    return tuple(phrases)


def _is_manner(word: Word, following: Kind) -> bool:
    """An unlisted adverb: "Priya hastily", 小明兴奋地."""
    if word.key == "地":
        return following in ("verb", "preposition")
    return (
        word.key.endswith("ly")
        and len(word.key) > 5
        and word.text.islower()
        and not word.key.endswith(("fly", "family"))
    )


def named_words(facts: Sequence[str], questions: Sequence[str]) -> list[tuple[Word, ...]]:
    """The words that a model reads in each fact, then in each question."""
    texts = (*facts, *questions)
    sentences = within_word_limit(map(_phrases, texts), lambda phrases: sum([len(one.parts) for one in phrases]))
    if not any(word.kind in ("verb", "preposition") for phrases in sentences for one in phrases for word in one.parts):
        return list(map(tagged_words, texts))  # some other language: nothing says where its names end
    if any(len(parts) > 1 or modifiers for phrases in sentences for parts, modifiers, _ in phrases):
        return _settled(sentences, len(facts))
    return [tuple([phrase.whole for phrase in phrases]) for phrases in sentences]


def _settled(sentences: list[tuple[Phrase, ...]], facts: int) -> list[tuple[Word, ...]]:
    """Decide, over the whole story, where each longer name ends and which others it is the same as."""
    asked, alone = ({name.whole.key for name in _names(some)} for some in (sentences[facts:], sentences))
    sentences = [_split_runs(sentence, alone, asked) for sentence in paced(sentences)]
    short = _short_forms(_names(sentences[:facts]), asked)

    # "red ball" and "blue ball" stay apart, unless the story also says just "ball".
    described: defaultdict[str, set[str]] = defaultdict(set)
    for _, modifiers, whole in _names(sentences):
        described[whole.key].add(_join([word.key for word in modifiers]) if modifiers else "")
    changed = {key for key, ways in described.items() if len(ways) > 1 and "" not in ways}

    def named(phrase: Phrase) -> Word:
        word = phrase.whole
        if word.kind == "noun" and word.key in changed:
            word = _phrase(phrase.modifiers + phrase.parts).whole._replace(kind="noun")
        return word._replace(key=short[word.key]) if word.kind == "noun" and word.key in short else word

    return [tuple(map(named, sentence)) for sentence in paced(sentences)]


def _names(sentences: Iterable[Sequence[Phrase]]) -> list[Phrase]:
    return [phrase for sentence in sentences for phrase in sentence if phrase.whole.kind == "noun"]


def _split_runs(sentence: tuple[Phrase, ...], alone: set[str], asked: set[str]) -> tuple[Phrase, ...]:
    """Cut a person from what follows with no word between: "Priya sauntered to", "gave Mary milk"."""
    result: list[Phrase] = []
    for index, phrase in enumerate(sentence):
        cut, parts = 0, phrase.parts
        if len(parts) > 1 and phrase.whole.key not in asked:
            previous = sentence[index - 1].parts[0] if index else EDGE
            following = sentence[index + 1].parts[0] if index + 1 < len(sentence) else EDGE
            if previous.kind == "joiner":
                cut = _subject_length(phrase, following, alone, opens=not index)
            elif previous.key in GIVING and following.key != "to":
                cut = _known_head(phrase, alone)
                cut *= _phrase(parts[cut:]).whole.key in alone
        result += [_phrase(parts[:cut], phrase.modifiers), _phrase(parts[cut:])] if cut else [phrase]
    return tuple(result)


def _known_head(phrase: Phrase, alone: set[str]) -> int:
    """How many words at the start of the run are a name elsewhere."""
    keys = [part.key for part in phrase.parts]
    heads = {end: _join(keys[:end]) for end in range(1, len(keys))}
    return max((end for end, head in heads.items() if head in alone or head in nouns_of("women", "men")), default=0)


def _subject_length(phrase: Phrase, following: Word, alone: set[str], opens: bool) -> int:
    head, chinese = _known_head(phrase, alone), is_chinese(phrase.whole.key)
    complete = following.kind == "verb" or following.key in ("and", "和", "跟", "与", "把", "将", "在", "从")
    if chinese:  # one more character may be a longer name (李明华), unless it starts a verb (溜到)
        return head * (len(phrase.parts) - head > 1 or not complete or following.key in ("到", "进", "回", "给"))
    return 0 if complete else head or (len(phrase.parts) - 1) * opens  # with no listed verb, the last word is the verb


def _short_forms(told: list[Phrase], asked: set[str]) -> dict[str, str]:
    """ "Where is the violin?" means the "antique violin", if the story has no other."""
    longer: defaultdict[str, set[str]] = defaultdict(set)
    for phrase in told:
        if len(phrase.parts) > 1 and phrase.whole.key not in asked:
            keys = [part.key for part in phrase.parts]
            endings = [_join(keys[start:]) for start in range(1, len(keys))]
            for ending in [*endings, _join(keys[: keys.index("of")]) if "of" in keys else keys[0] * keys[0].isascii()]:
                if ending in asked and len(ending) > 1:
                    longer[ending].add(phrase.whole.key)
    plain = {phrase.whole.key for phrase in told}
    return {
        long: short
        for short, (long, *others) in sorted(longer.items())
        if not others and (short not in plain or long.endswith(short))
    }
