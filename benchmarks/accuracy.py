"""The shipped models' accuracy: `python -m benchmarks.accuracy [BABI_FOLDER] [--split train]`.

Choose between models with `--split train`. The test files are for reporting only.
"""

import argparse
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import memviz
from memviz.stories.babi import read_babi
from memviz.stories.lexicon import LANGUAGES, nouns_of
from memviz.stories.simulator import ALL_QUESTIONS, Setting, simulate
from memviz.stories.story import Story
from memviz.stories.writer import invented_word
from memviz.training.evaluation import evaluate

TITLES = {"en": "English", "zh": "Chinese"}
MODELS = ("memn2n", "memnn")


def renamed(text: str, rng: Random) -> str:
    """Every name, place and thing replaced by a word that no model has seen."""
    new = {noun: invented_word(rng, "en") for noun in sorted(nouns_of("women", "men", "places", "things"))}
    return re.sub(r"[A-Za-z]+", lambda word: new.get(word[0].lower(), word[0]), text)


def suites(folder: Path | None, split: str) -> Iterator[tuple[str, list[Story]]]:
    rng = Random(f"accuracy {split}")  # training seeds are integers
    for task in (1, 2) if folder else ():
        text = next(folder.glob(f"qa{task}_*{split}.txt")).read_text("utf-8")
        yield f"bAbI task {task}", read_babi(text)
        yield f"bAbI task {task}, every name new", read_babi(renamed(text, rng))
    for task in (3, 6, 11, 12, 13) if folder else ():
        yield f"bAbI task {task}", read_babi(next(folder.glob(f"qa{task}_*{split}.txt")).read_text("utf-8"))
    for language in LANGUAGES:
        usual = Setting(language, facts=10, new_words=0.5, asks={**ALL_QUESTIONS, "other": 0})
        long = replace(usual, facts=200, questions=5, people=10, places=15, things=6)
        settings = {
            "trained patterns": (usual, 1000),
            "held-out patterns": (replace(usual, held_out=True), 1000),
            "held-out kinds of question": (replace(usual, held_out=True, asks={"other": 1}), 1000),
            "answer not in the story": (replace(usual, asks={"absent": 1}), 1000),
            "200 sentences": (long, 200),
            "200 sentences, 100 new names": (replace(long, people=35, places=50, things=15, new_words=1), 100),
            "2,000 sentences": (replace(long, facts=2000, questions=10), 10),
        }
        for name, (setting, count) in settings.items():
            yield f"{TITLES[language]}: {name}", [simulate(rng, setting) for _ in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    print("| | questions | end-to-end | its support | MemNN | its support |\n|---|---|---|---|---|---|")
    for name, stories in suites(options.folder, options.split):
        scores = [evaluate(memviz.load_model(model), stories) for model in MODELS]
        cells = " | ".join("" if share is None else f"{share:.1%}" for _, *shares in scores for share in shares)
        print(f"| {name} | {scores[0].questions} | {cells} |", flush=True)
    if options.split == "test":
        written = tomllib.loads((Path(__file__).parent / "student_stories.toml").read_text("utf-8"))["story"]
        for language in LANGUAGES:
            some = [story for story in written if story["language"] == language]
            right = [
                sum(memviz.ask(s["text"], model=model).answer.lower() in s["answers"] for s in some) for model in MODELS
            ]
            print(f"| {TITLES[language]}: student-style stories | {len(some)} | {right[0]} | | {right[1]} | |")


if __name__ == "__main__":
    main()
