"""The `memviz` command."""

import argparse
import io
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import memviz
from memviz import language
from memviz.errors import InputError
from memviz.models.registry import SHIPPED, load_model, to_bytes
from memviz.models.storage import write_whole
from memviz.stories.reader import MAX_FILE, decode, read_file, read_story
from memviz.stories.tokens import is_chinese
from memviz.training.course import course, read_task
from memviz.training.evaluation import evaluate, score
from memviz.views import captions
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

    evaluation = commands.add_parser("eval", help="score a model on bAbI files")
    evaluation.add_argument("files", nargs="+")
    evaluation.set_defaults(run=_eval)

    export = commands.add_parser("export", help="write one HTML file that steps through a story offline")
    export.add_argument("file", help="a text file, or - for standard input")
    export.set_defaults(run=_export)

    train = commands.add_parser("train", help="train a model on bAbI files; several files train one joint model")
    train.add_argument("files", nargs="+")
    train.add_argument("--model", required=True, choices=("memn2n", "memnn"), help="memnn needs supporting facts")
    train.add_argument("--recipe", default="paper", choices=("paper", "best"), help="default: paper")
    train.add_argument("--restarts", type=int, help="train so many times and keep the best (default: the recipe's)")
    train.add_argument("--seed", type=int, default=0)
    train.set_defaults(run=_train)

    for command in (ask, evaluation, export):
        command.add_argument("--model", default="memn2n", help=f"a model file, or one of: {', '.join(SHIPPED)}")
    for command in (export, train):
        command.add_argument("--out", required=True, help="the file to write, or - for standard output")
    for command in (ask, evaluation):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _text(file: str) -> str:
    return decode(sys.stdin.buffer.read(MAX_FILE + 1)) if file == "-" else read_file(file)


def _report_skipped(trace: memviz.Trace) -> None:
    if trace.skipped:
        print(captions.skipped(trace.skipped), file=sys.stderr)


def _ask(options: argparse.Namespace) -> None:
    trace = memviz.ask(_text(options.file), options.question, options.model)
    if options.json:
        print(json.dumps(trace.to_dict(), ensure_ascii=False))
        return
    _report_skipped(trace)
    print(trace.question)
    for number, hop in enumerate(trace.hops, 1):
        found = "(nothing)" if hop.top is None else f"fact {hop.top + 1}: {trace.facts[hop.top]}"
        print(f"  hop {number}  {hop.nothing_weight if hop.top is None else hop.weights[hop.top]:4.0%}  {found}")
    if trace.unknown_words:
        print("New words:", ", ".join(trace.unknown_words))
    if trace.unsure:
        print(f"Unsure: this is a guess, at {trace.ranking[0].value:.0%}.")
    print("Answer:", trace.answer)


def _eval(options: argparse.Namespace) -> None:
    model = load_model(options.model)
    for file in options.files:
        result = evaluate(model, read_task(file, _text))
        if options.json:
            print(json.dumps({"file": file, **result._asdict()}, ensure_ascii=False), flush=True)
        else:
            support = "" if result.support_accuracy is None else f"{result.support_accuracy:.1%} support, "
            print(f"{file}: {result.accuracy:.1%} right, {support}{result.questions} questions")


def _train(options: argparse.Namespace) -> None:
    from memviz.training.recipes import train

    if options.out == "-" and sys.stdout.isatty():
        raise InputError("a model file is not text: name a file after --out, or redirect the output")
    _check_out(options.out, options.files)  # better now than after the training
    lessons = course([read_task(file, _text) for file in options.files])
    model = train(lessons, options.model, options.recipe, options.restarts, options.seed, progress=True)
    _write(options.out, to_bytes(model))
    result = score(model, lessons.scored_on)
    questions = "validation questions" if lessons.held_out else "training questions (too few to hold any out)"
    summary = f"{options.out}: {result.accuracy:.1%} right on {result.questions} {questions}"
    print(summary, file=sys.stderr if options.out == "-" else sys.stdout)


def _export(options: argparse.Namespace) -> None:
    _check_out(options.out, [options.file] if options.model in SHIPPED else [options.file, options.model])
    text = _text(options.file)
    trace, truth = memviz.ask(text, model=options.model), read_story(text).questions[-1].answer
    _report_skipped(trace)
    language.current.set("zh" if is_chinese(trace.question) else "en")
    _write(options.out, html_page(trace, Staging(detailed=True, truth=truth)).encode())


def _check_out(out: str, inputs: list[str]) -> None:
    if out == "-":
        return
    path = Path(out)
    try:
        writable = not path.is_dir() and os.access(path if path.exists() else path.resolve().parent, os.W_OK)
    except (OSError, RuntimeError):  # too long a name, or a loop of symlinks
        writable = False
    if not writable:
        raise InputError(f"cannot write {out}: name a file in a folder that you can write to")
    for file in inputs if path.is_file() else ():
        with suppress(OSError):  # a missing input is reported when it is read
            if os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()):
                raise InputError(f"--out {out} would overwrite an input: name another file")


def _write(out: str, data: bytes) -> None:
    if out == "-":
        sys.stdout.buffer.write(data)
        return
    try:
        write_whole(Path(out), data)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {out}: {getattr(error, 'strerror', 'not a file name')}") from None


def _serve(options: argparse.Namespace) -> None:
    from memviz.ui.server import serve  # Streamlit takes a second to import

    serve(options.host, options.port, open_browser=not options.no_browser)


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows cannot otherwise carry Chinese
    try:
        options = _parser().parse_args(arguments)
        options.run(options)
        sys.stdout.flush()
    except InputError as error:
        print("memviz:", " ".join(str(error).split()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # `| head` has read enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
