"""Rewrite every generated file: `python tools/regenerate.py`, or with the names of some steps.

A step is a module of this folder with a function `write()`. The tests fail if a file is stale.
"""

import argparse
from importlib import import_module

STEPS = [
    "learner_reference",
    "function_reference",
    "weka_classes",
    "examples",
    "stubs",
    "surface",
    "kept_models",
]


def main() -> None:
    parser = argparse.ArgumentParser(description="Rewrite the generated files.")
    parser.add_argument("steps", nargs="*", help=f"only these, of: {', '.join(STEPS)}")
    chosen = parser.parse_args().steps or STEPS
    if unknown := [step for step in chosen if step not in STEPS]:
        parser.error(f"There is no step {unknown[0]!r}. The steps are {', '.join(STEPS)}.")
    for step in STEPS:
        if step in chosen:
            print(step, flush=True)
            import_module(step).write()


if __name__ == "__main__":
    main()
