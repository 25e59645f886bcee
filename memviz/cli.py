"""The `memviz` command."""

import argparse
import json
import sys
from pathlib import Path
from typing import NoReturn

import memviz
from memviz import language
from memviz.errors import InputError
from memviz.models.registry import SHIPPED, load_model
from memviz.models.storage import write_whole
from memviz.stories.babi import read_babi
from memviz.stories.lexicon import is_chinese
from memviz.stories.reader import MAX_FILE, clean, decode, read_file
from memviz.stories.story import Story
from memviz.training.evaluation import evaluate
from memviz.views.export import html_page
from memviz.views.stage import Staging


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="memviz", description="Watch a memory network answer a story. With no command, serve the app."
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this computer only)")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free port")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers()

    ask = commands.add_parser("ask", help="answer a story's last question")
    ask.add_argument("file", help="a text file, or - for standard input")
    ask.add_argument("--question", help="ask this instead")
    ask.set_defaults(run=_ask)

    score = commands.add_parser("eval", help="score a model on bAbI files")
    score.add_argument("files", nargs="+")
    score.set_defaults(run=_eval)

    export = commands.add_parser("export", help="write one HTML file that steps through a story offline")
    export.add_argument("file", help="a text file, or - for standard input")
    export.add_argument("--out", required=True, type=Path)
    export.set_defaults(run=_export)

    for command in (ask, score, export):
        command.add_argument("--model", default="memn2n", help=f"a model file, or one of: {', '.join(SHIPPED)}")
    for command in (ask, score):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _text(file: str) -> str:
    return decode(sys.stdin.buffer.read(MAX_FILE + 1)) if file == "-" else read_file(file)


def _babi(file: str) -> list[Story]:
    try:
        return read_babi(clean(_text(file)))
    except InputError as error:
        raise InputError(f"{file}: {str(error).removeprefix(f'{file}: ')}") from None


def _ask(options: argparse.Namespace) -> None:
    trace = memviz.ask(_text(options.file), options.question, options.model)
    if options.json:
        print(json.dumps(trace.to_dict(), ensure_ascii=False))
        return
    print(trace.question)
    for number, hop in enumerate(trace.hops, 1):
        found = "(nothing)" if hop.top is None else f"fact {hop.top + 1}: {trace.facts[hop.top]}"
        print(f"  hop {number}  {hop.nothing_weight if hop.top is None else hop.weights[hop.top]:4.0%}  {found}")
    if trace.unknown_words:
        print("New words:", ", ".join(trace.unknown_words))
    print("Answer:", trace.answer)


def _eval(options: argparse.Namespace) -> None:
    model = load_model(options.model)
    for file in options.files:
        score = evaluate(model, _babi(file))
        if options.json:
            print(json.dumps({"file": file, **score._asdict()}, ensure_ascii=False), flush=True)
        else:
            print(
                f"{file}: {score.accuracy:.1%} right, {score.support_accuracy:.1%} support, {score.questions} questions"
            )


def _export(options: argparse.Namespace) -> None:
    trace = memviz.ask(_text(options.file), model=options.model)
    language.current.set("zh" if is_chinese(trace.question) else "en")
    _write(options.out, html_page(trace, Staging(detailed=True)).encode())


def _write(path: Path, data: bytes) -> None:
    try:
        write_whole(path, data)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {getattr(error, 'strerror', 'not a file name')}") from None


def _serve(options: argparse.Namespace) -> None:
    from memviz.ui.server import serve  # Streamlit takes a second to import

    serve(options.host, options.port, open_browser=not options.no_browser)


def main(arguments: list[str] | None = None) -> int:
    try:
        options = _parser().parse_args(arguments)
        options.run(options)
    except InputError as error:
        print("memviz:", " ".join(str(error).split()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
