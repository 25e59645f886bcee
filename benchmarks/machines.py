"""Accuracy, size and run time of the shipped machines on fresh inputs: `python -m benchmarks.machines`."""

import argparse
import secrets
import time

from memviz.models.machines import gpu, nram, text
from memviz.models.machines.arrays import SHIPPED, shipped
from memviz.training.machines.trials import NAMES, marks

LIMITS = {"gpu": gpu.MAX_BITS, "nram": nram.MAX_LENGTH}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="inputs for each row")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    print(f"seed {options.seed}, {options.count} inputs a row")
    print("machine        weights     kB  trained  length  symbols  answers  CPU ms")
    for name in NAMES:
        header, weights = shipped(name)
        trained, limit = header["trained_length"], LIMITS.get(name.split("-")[0], text.MAX_LENGTH)
        parameters = sum(array.size for array in weights.values())
        kilobytes = (SHIPPED / f"{name}.safetensors").stat().st_size / 1000
        for length in sorted({trained, min(2 * trained, limit), limit}):
            start = time.process_time()
            right = marks(name, length, options.count, options.seed)
            milliseconds = 1000 * (time.process_time() - start) / options.count
            print(
                f"{name:14}{parameters:8}{kilobytes:7.1f}{trained:9}{length:8}"
                f"{right.mean():9.2%}{right.all(axis=1).mean():9.1%}{milliseconds:8.1f}"
            )


if __name__ == "__main__":
    main()
