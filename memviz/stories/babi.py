"""bAbI files: numbered lines, with a tab before a question's answer and another before its supporting facts."""

import re

from memviz.errors import InputError
from memviz.language import _
from memviz.stories.story import MAX_FACTS, MAX_SENTENCE, Question, Story
from memviz.turns import paced

_LINE = re.compile(r"\s*(\d{1,9})\s+(\S.*)")
_UP_TO_A_TAB = rf"[^\t\n]{{1,{MAX_SENTENCE}}}"
_QUESTION = re.compile(rf"^ *\d+[ \t]{_UP_TO_A_TAB}(?:[?？] *\t+[^\t\s]|\t{_UP_TO_A_TAB}\t\d)", re.M)


def looks_like_babi(text: str) -> bool:
    return "\t" in text and _QUESTION.search(text) is not None


def count_questions(text: str) -> int:
    """Without reading the file, which is much slower."""
    return len(re.findall(r"^ *+\d++[ \t]++[^\t\n]++\t[ \t]*+\S", text, re.M))


def read_babi(text: str) -> list[Story]:
    stories: list[Story] = []
    facts: list[str] = []
    questions: list[Question] = []
    fact_at: dict[str, int] = {}  # questions use up line ids too, so an id is not a fact's index
    last_id = 0
    for number, line in enumerate(paced(text.splitlines()), 1):
        if not line.strip():
            continue
        match = _LINE.match(line)
        if not match:
            raise InputError(_("Line {line}: a bAbI line starts with its number.", line=number))
        if int(match[1]) <= last_id:
            stories.append(Story(tuple(facts), tuple(questions)))
            facts, questions, fact_at = [], [], {}
        last_id = int(match[1])
        sentence, *labels = filter(None, map(str.strip, match[2].split("\t")))
        check_size(sentence, len(facts) + (not labels), number)
        if labels:
            ids = labels[1].split() if len(labels) > 1 else []
            if missing := [name for name in ids if name not in fact_at]:
                raise InputError(
                    _("Line {line}: supporting fact {id} is not an earlier fact.", line=number, id=missing[0])
                )
            questions.append(Question(sentence, len(facts), labels[0], tuple(fact_at[name] for name in ids)))
        elif sentence.endswith(("?", "？")):
            raise InputError(_("Line {line}: a bAbI question needs a tab and then its answer.", line=number))
        else:
            fact_at[match[1]] = len(facts)
            facts.append(sentence)
    stories = [story for story in (*stories, Story(tuple(facts), tuple(questions))) if story.questions]
    if not stories:
        raise InputError(_("This file holds no bAbI question."))
    return stories


def write_babi(story: Story) -> str:
    lines: list[str] = []
    ids: list[int] = []
    for question in story.questions:
        for fact in story.facts[len(ids) : question.position]:
            lines.append(fact)
            ids.append(len(lines))
        lines.append(f"{question.text}\t{question.answer}\t{' '.join(str(ids[fact]) for fact in question.support)}")
    return "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))


def check_size(sentence: str, facts: int, line: int) -> None:
    if len(sentence) > MAX_SENTENCE:
        raise InputError(
            _("Line {line}: a sentence may hold at most {limit} characters.", line=line, limit=MAX_SENTENCE)
        )
    if facts > MAX_FACTS:
        raise InputError(_("Line {line}: a story may hold at most {limit} facts.", line=line, limit=MAX_FACTS))
