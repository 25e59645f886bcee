"""The family's accuracy on fresh inputs: `python -m benchmarks.family`."""

import argparse
import secrets
import time
from dataclasses import replace
from itertools import product
from random import Random

from memviz.models import registry
from memviz.models.family import gpu, nram, text
from memviz.models.family.machine import SHIPPED, shipped
from memviz.stories.errands import MOVING_THINGS, Setting, errand_story
from memviz.stories.wording import LANGUAGES
from memviz.training.evaluation import evaluate
from memviz.training.family import distance
from memviz.training.family.trials import NAMES, marks

LIMITS = {"gpu": gpu.MAX_BITS, "nram": nram.MAX_LENGTH}


def readers(count: int, seed: int) -> None:
    plain = Setting(facts=12, new_names=True)
    every_event = {**MOVING_THINGS, "give": 2, "put": 1, "chatter": 2}
    settings = {
        "plain, 12 facts": plain,
        "plain, 100 facts": replace(plain, facts=100),
        "every event, loose wording, 12 facts": replace(plain, events=every_event, styles=("loose",)),
    }
    print("model   language  right  stories, with every name new")
    for name, (title, setting), language in product(("kv", "entnet"), settings.items(), LANGUAGES):
        rng = Random(seed)
        stories = [errand_story(rng, replace(setting, language=language)) for _ in range(count)]
        print(f"{name:8}{language:8}{evaluate(registry.shipped(name), stories).accuracy:7.1%}  {title}")


def by_distance(count: int, seed: int) -> None:
    print("distance" + "".join(f"{later:8}" for later in distance.DISTANCES))
    for name, shares in zip(("LSTM", "memn2n"), distance.accuracies("en", count, seed), strict=True):
        print(f"{name:8}" + "".join(f"{share:8.1%}" for share in shares))


def machines(count: int, seed: int) -> None:
    print("machine        weights     kB  trained  length  symbols  answers  CPU ms")
    for name in NAMES:
        header, weights = shipped(name)
        trained, limit = header["trained_length"], LIMITS.get(name.split("-")[0], text.MAX_LENGTH)
        parameters = sum(array.size for array in weights.values())
        kilobytes = (SHIPPED / f"{name}.safetensors").stat().st_size / 1000
        for length in sorted({trained, min(2 * trained, limit), limit}):
            start = time.process_time()
            right = marks(name, length, count, seed)
            milliseconds = 1000 * (time.process_time() - start) / count
            print(
                f"{name:14}{parameters:8}{kilobytes:7.1f}{trained:9}{length:8}"
                f"{right.mean():9.2%}{right.all(axis=1).mean():9.1%}{milliseconds:8.1f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="inputs for each figure")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    print(f"seed {options.seed}, {options.count} inputs a figure")
    for measure in (readers, by_distance, machines):
        measure(options.count, options.seed)


if __name__ == "__main__":
    main()
