"""A workbook reads as a person sees it."""

import re
import zipfile

import openpyxl
import pytest

import pukeko
from pukeko.io.workbook import sheet_rows

HEADER = ["site", "a", "b", "y"]
DATA = [["north", 1, 2, "p"], ["south", 3, 4, "q"]]
_ = None


@pytest.fixture
def book(tmp_path):
    def save(rows, merged="", **cells):
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        for area in merged.split():
            workbook.active.merge_cells(area)
        for address, value in cells.items():
            workbook.active[address] = value
        workbook.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return save


def seen(path, sheet=None):
    rows = [[_ if cell == "" else cell for cell in row] for row in sheet_rows(path, sheet)]
    return [row for row in rows if row.count(_) < len(row)]


def rewrite(path, old, new):
    """Change the XML, to what other programs than openpyxl write."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(re.search(old, text) for text in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, re.sub(old, new, text))
    return path


def test_a_merged_value_is_in_each_of_its_cells(book):
    rows = [HEADER, ["north", 1, 2, "p"], [_, 5, _, _], ["south", 3, 4, "q"]]
    data = pukeko.read(book(rows, "A2:A3 B3:C3 D2:D3"))
    assert data.X.to_numpy().tolist() == [["north", 1, 2], ["north", 5, 5], ["south", 3, 4]]
    assert data.y.tolist() == ["p", "p", "q"]


@pytest.mark.parametrize(
    ("above", "merged"),
    [
        ([["Survey", _, _, _]], "A1:D1"),
        ([["Survey", _, _, _], []], "A1:H2"),
        ([["Survey", _, _, "draft"]], "A1:C1"),
        ([["Survey", _, _, "draft"], []], "A1:B1"),
        ([["Survey", _, _, _], [_, "Readings", _, _]], "A1:D1 B2:C2"),
    ],
)
def test_a_title_stays_one_cell(book, above, merged):
    rows = [*above, HEADER, *DATA]
    assert seen(book(rows, merged)) == [row for row in rows if row]


def test_a_note_stays_one_cell(book):
    rows = [HEADER, *DATA, ["Source: us", _, _, _]]
    assert seen(book(rows, "A4:D4")) == rows


def test_the_first_rows_of_a_sheet_with_no_header_stay_apart(book):
    rows = [DATA[0], [_, 5, 6, "q"], DATA[1]]
    assert seen(book(rows, "A1:A2")) == [DATA[0], ["north", 5, 6, "q"], DATA[1]]


def test_tall_cells_make_no_further_rows(book):
    merged = " ".join(f"{letter}{i}:{letter}{i + 1}" for letter in "ABCD" for i in (1, 3))
    assert seen(book([HEADER, [], DATA[0], [], DATA[1]], merged)) == [HEADER, *DATA]


@pytest.mark.parametrize(
    ("tiers", "merged", "names"),
    [
        ([["site", "size", _, "y"], [_, "a", "b"]], "A1:A2 B1:C1 D1:D2", "site,size a,size b,y"),
        ([[_, "size", _, "y"], ["site", 2020, 2021]], "B1:C1", "site,size 2020,size 2021,y"),
        ([["in", _, "out"], HEADER], "A1:B1 C1:D1", "in site,in a,out b,out y"),
        ([HEADER, [_, "cm", "kg"]], "A1:A2 D1:D2", "site,a cm,b kg,y"),
        ([["site", "size", _, "y"]], "B1:C1", "site,size,size,y"),
    ],
)
def test_a_header_of_several_rows_is_joined(book, tiers, merged, names):
    assert seen(book([*tiers, *DATA], merged)) == [names.split(","), *DATA]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_by_name(tmp_path, state):
    workbook = openpyxl.Workbook()
    lists, data = workbook.active, workbook.create_sheet("Data")
    lists.title, lists.sheet_state, workbook.active = "My lists", state, 1
    lists.append(["north", "south"])
    workbook.save(path := tmp_path / "t.xlsx")
    with pytest.raises(pukeko.FileError, match=r"only on hidden sheets\. Give --sheet 'My lists'"):
        seen(path)
    data.append(HEADER)
    workbook.save(path)
    assert seen(path) == [HEADER]
    assert seen(path, "My lists") == [["north", "south"]]


def test_a_cover_sheet_is_not_taken_for_the_table(book):
    workbook = openpyxl.load_workbook(path := book([["column", "meaning"], ["a", "age"]]))
    data = workbook.create_sheet("Data")
    for row in [HEADER, *DATA]:
        data.append(row)
    workbook.save(path)
    with pytest.raises(pukeko.FileError, match="Give --sheet Data or --sheet Sheet"):
        seen(path)


@pytest.mark.parametrize("stored", ["<v/>", "", "<v>0</v>"])
def test_a_formula_without_a_result_is_refused(book, stored):
    path = rewrite(book([HEADER, *DATA], C3="=B3+1"), "<v ?/>|<v></v>", stored)
    with pytest.raises(pukeko.FileError, match=r"cell C3 .* no stored result.*recalculate"):
        pukeko.read(path)


@pytest.mark.parametrize(
    ("kind", "stored", "value"), [("n", "0", 0), ("n", "4", 4), ("str", "", _)]
)
def test_a_formula_gives_its_result(book, kind, stored, value):
    cell = f'<c r="C3" t="{kind}"><f>B3+1</f><v>{stored}</v></c>'
    path = rewrite(book([HEADER, *DATA], C3="=B3+1"), '<c r="C3".*?</c>', cell)
    assert seen(rewrite(path, 'fullCalcOnLoad="1"', ""))[2] == ["south", 3, value, "q"]


@pytest.mark.parametrize("address", ["Z1000000", "XFD1048576", "A1048576", "XFD100"])
def test_a_far_stray_cell_is_named_before_the_sheet_is_laid_out(book, address):
    with pytest.raises(pukeko.FileError, match=f"cell {address} of the sheet 'Sheet' lies so far"):
        pukeko.read(book([HEADER, *DATA], **{address: "x"}))


def test_a_far_cell_with_only_a_style_does_no_harm(book):
    far = '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert seen(rewrite(book([HEADER, *DATA]), "</sheetData>", far)) == [HEADER, *DATA]


def test_cells_need_no_addresses(book):
    path = rewrite(book([HEADER, *DATA], C3="=B3+1"), ' r="[A-Z]?[0-9]"', "")
    with pytest.raises(pukeko.FileError, match="cell C3 "):
        pukeko.read(path)


def open_document(path, *rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path := path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def row(*cells, times=1):
    cells = "".join(cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def cell(text, more=""):
    start = f'<table:table-cell office:value-type="string" {more}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def test_open_documents_follow_the_same_rules(tmp_path):
    table = [
        row(cell("x"), cell("y")),
        row(cell("a", 'table:number-rows-spanned="2"'), cell("p")),
        row("<table:covered-table-cell/>", cell("q")),
    ]
    gap = row('<table:table-cell table:number-columns-repeated="1024"/>', times=999_996)
    assert seen(open_document(tmp_path, *table, gap)) == [["x", "y"], ["a", "p"], ["a", "q"]]
    with pytest.raises(pukeko.FileError, match="cell A1000000 "):
        seen(open_document(tmp_path, *table, gap, row(cell("stray"))))
    formula = '<table:table-cell table:formula="of:=[.A1]">{}</table:table-cell>'
    with pytest.raises(pukeko.FileError, match="formula in cell B4 "):
        seen(open_document(tmp_path, *table, row(cell("b"), formula.format(""))))
    empty_text = row(cell("b"), formula.format("<text:p/>"))
    assert seen(open_document(tmp_path, *table, empty_text))[-1] == ["b", _]
