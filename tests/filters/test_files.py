import pandas as pd
import pytest

import pukeko
from pukeko.filters import Normalize

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.DataWarning")

LINES = ["customer_id,zip,seen,price,bought"] + [
    f"{1000 + i},0{100 + i % 3},2024-01-{10 + i % 11},{i}.5,{int(i % 4 == 0)}" for i in range(60)
]


@pytest.fixture
def sales(tmp_path):
    (path := tmp_path / "sales.csv").write_text("\n".join(LINES) + "\n")
    return path


@pytest.mark.parametrize("ending", ["arff", "parquet", "xlsx", "tsv.gz"])
def test_converting_there_and_back_loses_nothing(sales, ending, command):
    other, back = sales.with_name(f"other.{ending}"), sales.with_name("back.csv")
    assert "60 rows and 5 columns" in command("filter", sales, "-o", other)
    command("filter", other, "-o", back)
    assert back.read_text().splitlines() == LINES


def test_filters_run_in_turn_and_count_the_files_columns(sales, command):
    output = sales.with_name("new.csv")
    command("filter", sales, "-f", "Remove -R 1,2", "-f", "SMOTE", "-o", output)
    frame = pd.read_csv(output)
    assert frame.columns.tolist() == ["seen", "price", "bought"]
    assert frame["bought"].value_counts().to_dict() == {0: 45, 1: 30}


@pytest.mark.parametrize(("target", "highest"), [("price", 59.5), (False, 1)])
def test_the_target_is_spared_and_scaled_dates_are_numbers(sales, target, highest):
    pukeko.filter_file(sales, output := sales.with_name("new.csv"), Normalize(), target)
    frame = pd.read_csv(output)
    assert frame.columns.tolist() == LINES[0].split(",")
    assert frame["price"].max() == highest and frame["seen"][:2].tolist() == [0, 0.1]


def test_the_last_column_can_be_removed(sales):
    assert pukeko.filter_file(sales, sales.with_name("new.csv"), "Remove -R last") == (60, 4)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-f", "J48"], "a filter is needed"),
        (["-f", "SMOTE", "--no-target"], "needs a target"),
        (["--target", "prize"], "price"),
        (["-f", "ClassBalancer"], "cannot hold the row weights"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(sales, words, message, command):
    output = sales.with_name("new.csv")
    assert message in command("filter", sales, *words, "-o", output, fails=True)
    assert not output.exists()


def test_the_input_is_never_overwritten(sales, command):
    command("filter", sales, "-f", "Randomize", "-o", sales, fails=True)
    assert sales.read_text().splitlines() == LINES


@pytest.mark.parametrize("filters", [[], ["AllFilter"]])
def test_long_whole_numbers_keep_their_digits(tmp_path, filters):
    lines = ["key,bought", "9007199254740993,yes", "1234567890123456789,no"]
    (source := tmp_path / "keys.csv").write_text("\n".join(lines) + "\n")
    pukeko.filter_file(source, output := tmp_path / "new.csv", filters)
    assert output.read_text().splitlines() == lines


@pytest.mark.parametrize("steps", [[], ["AllFilter"]])
def test_a_time_keeps_its_zone(tmp_path, steps):
    (path := tmp_path / "a.csv").write_text("at,day,y\n2020-01-01T10:00:00+02:00,2020-01-02,u\n")
    pukeko.filter_file(path, output := tmp_path / "b.csv", steps)
    assert output.read_text().splitlines()[1] == "2020-01-01T08:00:00Z,2020-01-02,u"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Center -c 1", "{0 v,1 1}"),
        ("SparseToNonSparse", "v,3,p"),
        ("Add -T DAT -F yyyy", "@attribute unnamed date yyyy"),
        ("NominalToString -C 1 -c 1", "@attribute k string"),
        ("AddClassification -classification -remove-old-class -c 1", "{0 3}"),
    ],
)
def test_wekas_command_line_on_a_sparse_file(tmp_path, line, expected):
    header = "@relation r\n@attribute k {u,v}\n@attribute x numeric\n@attribute c {p,q}\n@data\n"
    (path := tmp_path / "a.arff").write_text(header + "{0 v,1 3}\n{1 1,2 q}\n")
    assert expected in pukeko.run_weka([*line.split(), "-i", str(path)]).splitlines()
