"""The main models on bAbI and on long stories: `python -m benchmarks.accuracy [BABI_FOLDER/en] [--split train]`.

Choose between models with `--split train`. The test files are for reporting only.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean

import memviz
from memviz.models.any_words.response import FIXED_ANSWERS
from memviz.simulator.mixture import proofread
from memviz.simulator.tale import REFERENCE
from memviz.simulator.teller import Teller
from memviz.simulator.tracking import tracking_tale
from memviz.simulator.wording import wording
from memviz.stories.babi import read_babi
from memviz.stories.story import Question, Story
from memviz.stories.wording import LANGUAGES
from memviz.training.evaluation import Score, evaluate

TITLES = {"en": "English", "zh": "Chinese"}
MODELS = ("memn2n", "memnn")
NAMES = re.compile(r"\b(Mary|John|Sandra|Daniel|kitchen|garden|office|hallway|bathroom|bedroom|milk|apple|football)\b")


def renamed(text: str, rng: Random) -> str:
    """Every name, place and thing of tasks 1 and 2 replaced by a word that no model has seen."""
    new = {
        name: "".join(rng.choice(letters) for letters in ["bdfgklmnprstvz", "aeiou"] * 3)
        for name in NAMES.findall(text)
    }
    return NAMES.sub(lambda name: new[name[0]].title() if name[0].istitle() else new[name[0]], text)


def long_stories(rng: Random, language: str, facts: int, style: str, count: int) -> list[Story]:
    stories: list[Story] = []
    while len(stories) < count:
        if tale := tracking_tale(Teller(rng, wording(language), plain=style != "everything"), facts, style):
            notes, question, answer, support = proofread(tale)
            if answer.startswith("<"):
                answer = FIXED_ANSWERS[answer[1:-1]][LANGUAGES.index(language)]
            told = tuple(REFERENCE.sub("", note) for note in notes)
            stories.append(Story(told, (Question(question, len(told), answer, support),)))
    return stories


def other_suites(folder: Path | None, split: str) -> Iterator[tuple[str, list[Story]]]:
    rng = Random(f"accuracy {split}")  # training seeds are integers
    for task in (1, 2) if folder else ():
        text = next(folder.glob(f"qa{task}_*{split}.txt")).read_text("utf-8")
        yield f"bAbI task {task}, every name new", read_babi(renamed(text, rng))
    for language in LANGUAGES:
        title = TITLES[language]
        yield f"{title}: 200 sentences of moving and carrying", long_stories(rng, language, 200, "carrying", 300)
        yield f"{title}: 200 sentences, any event and wording", long_stories(rng, language, 200, "everything", 300)
        yield f"{title}: 2,000 sentences of moving and carrying", long_stories(rng, language, 2000, "carrying", 30)


def report(name: str, stories: list[Story]) -> list[Score]:
    scores = [evaluate(memviz.load_model(model), stories) for model in MODELS]
    cells = " | ".join("" if share is None else f"{share:.1%}" for _, *shares in scores for share in shares)
    print(f"| {name} | {scores[0].questions} | {cells} |", flush=True)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    print("| | questions | `memn2n` | its support | `memnn` | its support |\n|---|--:|--:|--:|--:|--:|")
    if options.folder:
        paths = [next(options.folder.glob(f"qa{task}_*{options.split}.txt")) for task in range(1, 21)]
        titles = [" ".join(re.split("[_-]", path.stem.removeprefix("qa"))[:-1]) for path in paths]
        rows = [
            report(f"bAbI {title}", read_babi(path.read_text("utf-8")))
            for title, path in zip(titles, paths, strict=True)
        ]
        means = (mean(score.accuracy for score in column) for column in zip(*rows, strict=True))
        print("| **bAbI, mean** | | " + " | | ".join(f"**{share:.1%}**" for share in means) + " | |")
    for name, stories in other_suites(options.folder, options.split):
        report(name, stories)


if __name__ == "__main__":
    main()
