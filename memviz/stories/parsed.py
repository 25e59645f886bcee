"""A story as a model reads it: the words of each fact, and of each question."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from memviz.stories.story import Story, within_word_limit
from memviz.stories.tokens import Token
from memviz.stories.words import plain_words

Clause = tuple[Token, ...]


@dataclass(frozen=True)
class Parsed:
    facts: list[Clause]
    questions: list[Clause]
    story: Story  # with one fact for each of `facts`, also where a model cut a sentence into several
    sentences: Sequence[int] = ()  # then, the sentence that each fact came from; -1 for one that ran on into a question

    def sentence_of(self, fact: int) -> int:
        return self.sentences[fact] if self.sentences else fact

    def facts_from(self, sentence: int) -> list[int]:
        return [fact for fact in range(len(self.facts)) if self.sentence_of(fact) == sentence]

    def clauses(self) -> list[Clause]:
        """Every fact, and the last question."""
        return [*self.facts, self.questions[-1]]


def parse_plainly(
    story: Story, known: Container[str], split: Callable[[str, Container[str]], Clause] = plain_words
) -> Parsed:
    """One fact a sentence, as in the papers."""
    texts = (*story.facts, *(question.text for question in story.questions))
    sentences = within_word_limit((split(text, known) for text in texts), len)
    return Parsed(sentences[: len(story.facts)], sentences[len(story.facts) :], story)
