"""Auto beside its peers, on the same splits and cores: the test loss of each, over AutoGluon's."""

import argparse
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

import pandas as pd
from peer import PEERS, TARGET, is_numeric
from splits import loss, split

import pukeko

sys.path.append(str(Path(__file__).parents[1]))
from measuring import ENVIRONMENT, publish, table

BUDGETS = {"Auto, 30 s": 30, "Auto, 5 s": 5}
TITLES = {"catboost": "CatBoost", "lightgbm": "LightGBM", "forest": "Random forest"}
FEWEST_ROWS = 200
LEFT_OUT = {"cpu"}  # machine.cpu has the same rows


def auto(seconds: float, train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    X, y, new = train.drop(columns=TARGET), train[TARGET], test.drop(columns=TARGET)
    model = pukeko.from_weka(f"Auto -time {seconds}", "regression" if is_numeric(y) else None)
    start = time.perf_counter()
    model.fit(X, y)
    spent = time.perf_counter() - start
    if is_numeric(y):
        found = pd.DataFrame({TARGET: model.predict(new)})
    else:
        found = pd.DataFrame(model.predict_proba(new), columns=model.classes_)
    found.attrs = {"seconds": spent, "report": model.describe()}
    return found


def predictions(path: Path, folder: Path, python: str) -> dict[str, pd.DataFrame] | None:
    """Of each contender, and the test rows. What is in the folder is not made again."""
    data = pukeko.read(path)
    if len(data.y) < FEWEST_ROWS or path.stem in LEFT_OUT:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    train, test = split(data.X, data.y)
    train.to_parquet(folder / "train.parquet")
    test.to_parquet(folder / "test.parquet")
    for name in (*PEERS, *BUDGETS):
        if (folder / f"{name}.parquet").exists():
            continue
        if name in BUDGETS:
            auto(BUDGETS[name], train, test).to_parquet(folder / f"{name}.parquet")
        else:
            command = [python, Path(__file__).with_name("peer.py"), name, folder]
            subprocess.run(command, env=ENVIRONMENT, check=True, capture_output=True)
    return {
        name: pd.read_parquet(folder / f"{name}.parquet") for name in ("test", *PEERS, *BUDGETS)
    }


def rows(data: Path, folder: Path, python: str) -> Iterator[list[str]]:
    ratios: dict[str, list[float]] = {name: [] for name in (*BUDGETS, *TITLES)}
    times: dict[str, list[float]] = {name: [] for name in ("autogluon", *BUDGETS)}
    for path in sorted(data.glob("*.arff")):
        if found := predictions(path, folder / path.stem, python):
            y = found["test"][TARGET]
            theirs = loss(found["autogluon"], y)
            for name, own in ratios.items():
                own.append(loss(found[name], y) / theirs)
            for name, own in times.items():
                own.append(found[name].attrs["seconds"])
            measure = "RMSE" if is_numeric(y) else "log loss"
            yield [
                path.stem,
                f"{measure} {theirs:.4g}",
                *(f"{own[-1]:.2f}" for own in ratios.values()),
            ]
    yield ["**Geometric mean**", "", *(f"**{geometric_mean(own):.3f}**" for own in ratios.values())]
    yield ["Median", "", *(f"{median(own):.3f}" for own in ratios.values())]
    yield ["Most seconds", *(f"{max(own):.1f}" for own in times.values()), *[""] * len(TITLES)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of ARFF files")
    parser.add_argument("folder", type=Path, help="where to keep the splits and the predictions")
    parser.add_argument("python", help="that of an environment with AutoGluon and CatBoost")
    parser.add_argument("--write", action="store_true", help="put it in docs/performance.md")
    given = parser.parse_args()
    warnings.simplefilter("ignore", pukeko.PukekoWarning)
    pukeko.compile_ahead(["Auto"], n_jobs=1)
    headings = ["Data", "AutoGluon, 60 s", *BUDGETS, *TITLES.values()]
    publish(table(headings, rows(given.data, given.folder, given.python)), "auto", given.write)
