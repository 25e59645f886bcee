import argparse
import sys
import time

from memviz.models import storage
from memviz.models.machines.arrays import SHIPPED


def main() -> None:
    parser = argparse.ArgumentParser("python -m memviz.training.machines", description="Rebuild the shipped machines.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as ntm-copy; all of them when none is given")
    names = parser.parse_args().names
    try:
        from memviz.training.machines.loop import train
        from memviz.training.machines.recipes import RECIPES
    except ModuleNotFoundError as error:
        parser.error(f"{error.name} is missing; install it with: pip install -e '.[weights]'")
    if unknown := [name for name in names if name not in RECIPES]:
        parser.error(f"there is no machine called {unknown[0]}; choose from {', '.join(RECIPES)}")
    for name in names or RECIPES:
        recipe, start = RECIPES[name], time.process_time()
        header = {"machine": name, "hand_set": False, "trained_length": recipe.trained_length}
        storage.write_whole(SHIPPED / f"{name}.safetensors", storage.pack(header, train(recipe)))
        print(f"{name}: {time.process_time() - start:.0f} CPU-seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
