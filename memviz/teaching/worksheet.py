"""A set of exercises as a page to print, with the answer key on a sheet of its own."""

from collections.abc import Iterable
from html import escape

from memviz.language import _, current
from memviz.teaching.exercise import Exercise
from memviz.teaching.practice import SET_SIZE, exercise

_STYLE = """
@page { margin: 16mm; }
body { max-width: 46rem; margin: 1rem auto; font: 11pt/1.4 system-ui, sans-serif; }
section { margin-bottom: 1em; break-inside: avoid; }
h1 { font-size: 15pt; } h2 { margin: 0; font-size: 11pt; } p { margin: 0.15em 0; }
.given { margin: 0.3em 0 0.3em 1.5em; columns: 2; }
.blank { display: inline-block; min-width: 6em; margin: 2em 1.5em 0 0.3em; border-bottom: 1px solid; }
.story { height: 8em; }
.key { break-before: page; font-size: 10pt; }
"""


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


def _room(one: Exercise) -> str:
    if one.form == "numbers":
        return "".join(f'{escape(name)} =<span class="blank"></span>' for name in one.fields)
    return (
        '<div class="story"></div>'
        if one.form == "story"
        else _lines(["　".join(f"☐ {choice}" for choice in one.fields)])
    )


def worksheet(seed: int) -> str:
    questions, key = "", ""
    for number in range(1, SET_SIZE + 1):
        one = exercise(seed, number)
        head = f"<section><h2>{number}. {escape(one.title)}</h2>"
        questions += f'{head}{_lines([one.prompt])}<div class="given">{_lines(one.given)}</div>{_room(one)}</section>'
        key += f"{head}{_lines([*one.model_answer, *one.solution] if one.form == 'choice' else one.solution)}</section>"
    title, key_title = (
        escape(_("Memory networks: set {seed}", seed=seed)),
        escape(_("Answer key: set {seed}", seed=seed)),
    )
    return (
        f'<!doctype html><html lang="{current.get()}"><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
        f'<main><h1>{title}</h1>{questions}<div class="key"><h1>{key_title}</h1>{key}</div></main></html>'
    )
