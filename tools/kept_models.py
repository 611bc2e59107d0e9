"""A stored model for each learner and filter that has none yet.

Files that are there are never replaced: they stand for what users have saved.
"""

import runpy

import numpy as np
import pandas as pd
from pages import ROOT

import pukeko
from pukeko.store.archive import VERSION

KEPT = ROOT / "tests" / "store"
TEXTS = ["corn and wheat", "oil and gas", "more corn", "gas again"] * 2


def write() -> None:
    support = runpy.run_path(str(ROOT / "tests" / "support.py"))
    table_for, folder = support["table_for"], KEPT / f"format_{VERSION}"
    have = {path.stem for path in KEPT.glob("format_*/*.pukeko")}
    for kind in support["LEARNERS"] + support["FILTERS"]:
        if kind.__name__ in have:
            continue
        if not (rows := folder / "rows.arff").exists():
            folder.mkdir(exist_ok=True)
            pukeko.write(table_for(kind, 8, seed=1)[0].assign(note=TEXTS), rows)
        data = pukeko.read(rows)
        model = support["example"](kind).fit(*table_for(kind, 60))
        pukeko.save(model, folder / f"{kind.__name__}.pukeko")
        outputs = support["outputs"](model, pd.concat([data.X, data.y], axis="columns"))
        np.savetxt(folder / f"{kind.__name__}.txt", outputs, "%.12g")
