"""Whatever the parsers are fed, only pukeko's own errors come out.

For a longer search, run with `--hypothesis-profile long`.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import editing, outputs

import pukeko
from pukeko.core.data.schema import Column
from pukeko.evaluation.costs import cost_matrix
from pukeko.schemes.registry import components

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning", "ignore::RuntimeWarning")

STORED = Path(__file__).parents[1] / "store" / "format_1"
HEADER = """@relation r
@attribute n numeric % a note
@attribute 'a b' {x, 'y z'}
@attribute s string
@attribute d date "yyyy-MM-dd HH:mm"
@attribute c {p,q}
@data
"""
ARFF = [
    HEADER + "1.5,x,'it\\'s',\"2024-01-25 10:00\",p,{2}\n?,'y z',t,?,q\n",
    HEADER + "{0 1, 1 'y z', 4 q},{3}\n{}\n",
    "@relation r\n@attribute a real\n@attribute b integer\n@data\n1,2\n3e2,?\n",
    "@relation r\n@attribute a real\n@attribute b real\n@data\n{0 1}\n{1 2}\n",
]
CSV = ['a,b,c\n1.5,"x, y",01/13/2024\n?,z,3 Feb 2024 10:00\n', "a;b\n1.234,5;NA\n(2);x\n"]
SCHEMES = [
    'AdaBoostM1 -I 5 -W SMO -- -C 2 -K "RBFKernel -G 0.5"',
    'FilteredClassifier -F "MultiFilter -F \\"Remove -R 1-2,last\\"" -W J48',
    'CVParameterSelection -P "C 0.1 0.5 3" -W J48',
    'CostSensitiveClassifier -cost-matrix "[0 1; 5 0]"',
    'AttributeSelectedClassifier -E CfsSubsetEval -S "BestFirst -P 1,3"',
    "MultilayerPerceptron -H a,3",
    'Vote -B J48 -B "IBk -K 3" -R MAJ',
]
COSTS = ["% costs\n2 2\n0 1\n5 0\n", "[0 1; 5 0]", '{"bad": {"good": 5}}']
ODDITIES = [*"{}[]'\"\\,;%?@-: \t\n\r\0é²٣", "-1", "0", "1e999", "nan", "9" * 30, "9" * 5000]
ROLES = [kind._weka_name for kind in components()]


@st.composite
def mutated(draw, texts, extras=()):
    """One of the texts, with a few of its tokens replaced, dropped or added to."""
    tokens = re.findall(r"-?[\w.]+|\W", draw(st.sampled_from(texts)))
    strangers = st.sampled_from([*tokens, *ODDITIES, *extras]) | st.text(max_size=3)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(tokens)))
        tokens[start : start + draw(st.integers(0, 2))] = draw(st.lists(strangers, max_size=2))
    return "".join(tokens)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing")


@given(text=mutated(ARFF))
def test_arff(folder, text):
    (folder / "t.arff").write_bytes(text.encode())
    with suppress(pukeko.PukekoError):
        data = pukeko.read(folder / "t.arff")
        assert data.X.shape[0] == len(data.y) == len(data.weights)


@given(text=mutated(CSV))
def test_csv(folder, text):
    (folder / "t.csv").write_bytes(text.encode())
    with suppress(pukeko.PukekoError):
        data = pukeko.read(folder / "t.csv")
        assert len(data.X) == len(data.y) and data.X.columns.is_unique


@given(text=mutated(SCHEMES, ROLES), task=st.sampled_from(["classification", "regression"]))
def test_schemes(text, task):
    with suppress(pukeko.PukekoError):
        scheme = pukeko.to_weka(pukeko.from_weka(text, task))
        assert pukeko.to_weka(pukeko.from_weka(scheme, task)) == scheme


@given(text=mutated(COSTS), in_file=st.booleans())
def test_costs(folder, text, in_file):
    (folder / "t.cost").write_bytes(text.encode())
    with suppress(pukeko.PukekoError):
        target = Column("risk", "nominal", ("good", "bad"))
        costs = cost_matrix(folder / "t.cost" if in_file else text, target)
        assert costs.shape == (2, 2) and np.isfinite(costs).all()


def places_in(value):
    """Each container in a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def use(path):
    """A file that loads may predict nonsense, but must not crash."""
    with suppress(pukeko.PukekoError):
        model, rows = pukeko.load(path), pukeko.read(STORED / "rows.arff")
        assert len(outputs(model, rows.X.join(rows.y))) == len(rows.y)


models = st.sampled_from(sorted(path.name for path in STORED.glob("*.pukeko")))
json_values = st.sampled_from([None, True, -1, 0, 1, 2, 10**6, 0.5, "", "x", [], [1], {}])


@given(name=models, random=st.randoms(use_true_random=True), stranger=json_values)
def test_edited_models(folder, name, random, stranger):
    with editing(STORED / name, folder / "t.pukeko") as (manifest, entries):
        (holder, key), (other, other_key) = random.choices(list(places_in(manifest)), k=2)
        arrays = [content for content in entries.values() if content]
        match random.randrange(4):
            case 0:
                holder[key] = stranger
            case 1:
                holder[key] = json.loads(json.dumps(other[other_key]))
            case 2 if arrays:
                content = random.choice(arrays)
                content[random.randrange(len(content))] = random.choice([0, 1, 2, 9, 127, 255])
            case _:
                del holder[key]
    use(folder / "t.pukeko")


@given(name=models, share=st.floats(0, 1), patch=st.binary(max_size=4), cut=st.booleans())
def test_damaged_models(folder, name, share, patch, cut):
    content = bytearray((STORED / name).read_bytes())
    start = int(share * len(content))
    content[start : None if cut else start + len(patch)] = patch
    (folder / "t.pukeko").write_bytes(content)
    use(folder / "t.pukeko")
