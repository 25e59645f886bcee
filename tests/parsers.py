"""For each parser: a sound input, pieces to splice into it, and what must hold of any input that it accepts.

test_parsers.py runs these on seeded mutations. For a coverage-guided search, `pip install atheris`, then
`python tests/parsers.py NAME -max_total_time=120`.
"""

import json
import struct
import sys
import tempfile
import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path

import numpy as np

import memviz
from memviz import InputError
from memviz.document.codec import from_json, from_link, to_link
from memviz.document.sheet import read_sheet
from memviz.document.vectors import EXAMPLES
from memviz.models.registry import SHIPPED, from_bytes
from memviz.stories.babi import read_babi, write_babi
from memviz.stories.reader import clean, decode
from memviz.teaching.lessons import read_lesson
from memviz.training.course import course
from memviz.training.evaluation import evaluate
from memviz.views.export import html_page
from memviz.views.stage import Staging

FIXTURES = Path(__file__).parent / "fixtures"
MODEL = (FIXTURES / "version1.safetensors").read_bytes()
HEADER_END = 8 + struct.unpack_from("<Q", MODEL)[0]
OUTER = json.loads(MODEL[8:HEADER_END])


def shown(trace):
    for hop in trace.hops:
        assert abs(hop.weights.sum() + hop.nothing_weight - 1) < 1e-3
    assert trace.answer and html_page(trace, Staging(detailed=True)).encode()


def story(data):
    text, models = decode(data), ["memn2n", "memnn", *SHIPPED]
    shown(memviz.ask(text, "Where is Mia?", models[len(data) % len(models)]))
    shown(memviz.ask(text))


def babi(data):
    stories = read_babi(clean(decode(data)))
    assert all(fact < one.position for story in stories for one in story.questions for fact in one.support)
    assert [read_babi(write_babi(story))[0].questions for story in stories] == [story.questions for story in stories]
    assert course([stories]).lessons and evaluate(memviz.load_model("memn2n"), stories).questions


def vectors(data):
    assert np.isfinite(read_sheet(decode(data), EXAMPLES["sam"]).work()[0].weights).all()


def document(data):
    opened = from_json(data)
    assert from_link(to_link(opened)) == opened
    assert all(np.isfinite(hop.weights).all() for edited in opened.vectors.values() for hop in edited.work())
    shown(memviz.ask(opened.story or "Mia left.", "Where is Mia?", what_if=opened.what_if()))


def link(data):
    with suppress(InputError):
        from_link(data.decode(errors="replace"))
    opened = from_link(urlsafe_b64encode(zlib.compress(data)).decode())
    assert opened == from_json(data)


def model_file(data):
    opened = from_bytes(data)
    shown(memviz.ask("Mary went to the kitchen. Where is Mary?", model=opened))


def model_header(data):
    """Our own JSON, inside a file that safetensors accepts."""
    outer = json.dumps(OUTER | {"__metadata__": {"memviz": decode(data)}}).encode()
    model_file(struct.pack("<Q", len(outer)) + outer + MODEL[HEADER_END:])


def lesson(data):
    read = read_lesson(decode(data))
    assert all(to_link(step.document(read.maths)) for step in read.step)


WORDS = [
    *"小明去了把在里的给她。？，\t\n .?!1#:'<İ😀",
    "现在",
    "Mia ",
    "went to ",
    "and ",
    "they ",
    "it ",
    "'s ",
    "Q: ",
    "\nA: ",
    " (note)",
    "\\n",
    "of ",
    "red ",
]
VALUES = [
    *'[]{}",:=\n',
    "null",
    "true",
    "-1",
    "0",
    "1e999",
    "NaN",
    "0.5",
    "99999999999",
    '"\\ud800"',
    '"x"',
    "[]",
    "{}",
]
SAVED = (FIXTURES / "version1.json").read_bytes()
PARSERS = {
    story: (
        "# Title\n1. Dr. Lee took the red\nkey and left. She gave it to Mia.\n小明把书放在桌上。Where is it?",
        WORDS,
    ),
    babi: (
        "1 Mia left.\n2 Who left?\tMia\t1\n3 Al ran.\n4 Who? \tal,mia\t3 1\n1 Al ran.\n2 Who ran?\tAl\n",
        [*WORDS, *"0123\t\n"],
    ),
    vectors: (
        'name;x;y\nq;0,5;−2\n"a;b";1;0\nc1;0;1\nw1;1;1\nTotal;1;1',
        [*'01.,;\t\n "-qcw[]()', "m1", "1e9", "sep="],
    ),
    document: (SAVED, VALUES),
    link: (SAVED, VALUES),
    model_file: (MODEL, [*VALUES, "\x7f\x7f", "F16", "I32", "BF16"]),
    model_header: (OUTER["__metadata__"]["memviz"], [*VALUES, '"memnn"', '"layer-wise"']),
    lesson: (
        'title = "T"\n[[step]]\npage = "home"\nsay = "Hi"\npreset = "milk"\nset = { capacity = 2, view = { a = 1 } }',
        VALUES,
    ),
}


def sound(parser):
    given = PARSERS[parser][0]
    return given if isinstance(given, bytes) else given.encode()


def accepted(parser, data):
    try:
        parser(data)
    except InputError as error:
        assert str(error)
        return False
    return True


if __name__ == "__main__":
    import atheris

    (chosen,) = (parser for parser in PARSERS if parser.__name__ == sys.argv[1])
    atheris.instrument_all()
    with tempfile.TemporaryDirectory() as corpus:
        Path(corpus, "sound").write_bytes(sound(chosen))
        pieces = ("".join(f"\\x{byte:02x}" for byte in piece.encode()) for piece in PARSERS[chosen][1])
        Path(corpus, "pieces").write_text("".join(f'"{piece}"\n' for piece in pieces))
        atheris.Setup(
            [sys.argv[0], f"-dict={corpus}/pieces", *sys.argv[2:], corpus], lambda data: accepted(chosen, data)
        )
        atheris.Fuzz()
