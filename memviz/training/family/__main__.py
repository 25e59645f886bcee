import argparse
import sys
import time

import numpy as np

from memviz.models import storage
from memviz.models.family.machine import SHIPPED
from memviz.models.registry import to_bytes


def main() -> None:
    parser = argparse.ArgumentParser("python -m memviz.training.family", description="Rebuild the family's weights.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as kv or ntm-copy; all when none is given")
    names = parser.parse_args().names
    try:
        from memviz.training.family.loop import train
        from memviz.training.family.machines import RECIPES
        from memviz.training.family.readers import READERS
    except ModuleNotFoundError as error:
        parser.error(f"{error.name} is missing; install it with: pip install -e '.[weights]'")
    known = [*READERS, *RECIPES]
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no model called {unknown[0]}; choose from {', '.join(known)}")
    for name in names or known:
        start = time.process_time()
        if name in READERS:
            folder, data = storage.SHIPPED, to_bytes(READERS[name](), np.float16)
        else:
            header = {"trained_length": RECIPES[name].trained_length}
            folder, data = SHIPPED, storage.pack(header, train(RECIPES[name]))
        storage.write_whole(folder / f"{name}.safetensors", data)
        print(f"{name}: {time.process_time() - start:.0f} CPU-seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
