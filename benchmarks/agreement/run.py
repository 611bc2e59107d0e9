"""Cross-validate random schemes beside a live Weka, and list those whose outputs differ.

A line has the verdict, the table's file, its target, the scheme and the figures. The files of
the listed cases are kept, so that they can be run again.
"""

import argparse
import signal
import tempfile
import warnings
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np
from drawing import Drawer
from live_weka import LiveWeka, NoAnswer
from tables import write_variant
from verdicts import Verdict, classes_of, judge, own_outputs

import pukeko
from pukeko.schemes.registry import components

OWN_SECONDS = 120  # enough to compile a learner's kernels too


def compare(weka: LiveWeka, scheme: str, path: Path, target: str, folds: int) -> Verdict:
    try:
        wekas = weka.outputs(path, target, folds, scheme)
    except NoAnswer as reason:
        return Verdict("skipped", str(reason)[:200])
    if not np.isfinite(wekas).any(axis=0).all():
        return Verdict("skipped", "Weka gives no numbers")
    data = pukeko.read(path, target=target)
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(OWN_SECONDS)
    try:
        return judge(scheme, data, own_outputs(scheme, data, folds), wekas)
    except Exception as error:
        return Verdict("error", f"{type(error).__name__}: {error}"[:300])
    finally:
        signal.alarm(0)


def _give_up(*_: object) -> None:
    raise TimeoutError(f"no answer in {OWN_SECONDS} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of ARFF files, with their targets last")
    parser.add_argument("--weka", type=Path, required=True, help="the folder of Weka's jars")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=500, help="schemes that Weka must answer")
    parser.add_argument("--match", default="", help="draw only schemes that have this text")
    parser.add_argument("--rows", type=int, default=150, help="most rows of a table")
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=10, help="Weka's time for a scheme")
    parser.add_argument("--verbose", action="store_true", help="list every case")
    options = parser.parse_args()

    warnings.simplefilter("ignore")
    sources = {path.stem: pukeko.read(path) for path in sorted(options.data.glob("*.arff"))}
    if not sources:
        parser.error(f"{options.data} has no ARFF files")
    folder = Path(tempfile.mkdtemp(prefix="agreement-"))
    random, tally = Random(options.seed), Counter[str]()
    with closing(LiveWeka(options.weka, options.seconds)) as weka:
        kinds = [kind for kind in components() if weka.has(kind._weka_name)]
        while tally.total() - tally["skipped"] < options.cases:
            name, source = random.choice(list(sources.items()))
            scheme = Drawer(kinds, len(classes_of(source)), random).scheme()
            if options.match not in scheme:
                continue
            path = write_variant(name, source, options.rows, random, folder)
            verdict = compare(weka, scheme, path, source.y.name, options.folds)
            tally[verdict.word] += 1
            if verdict.word not in ("same", "skipped") or options.verbose:
                print(
                    verdict.word, path, source.y.name, scheme, verdict.detail, sep="\t", flush=True
                )
            else:
                path.unlink()
    words = "same", "level", "apart", "error", "skipped"
    print(", ".join(f"{tally[word]} {word}" for word in words))


if __name__ == "__main__":
    main()
