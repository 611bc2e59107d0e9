"""Surveying the sheets of an OpenDocument spreadsheet."""

from xml.parsers import expat
from zipfile import ZipFile

from pukeko.io.workbook.survey import Merge, Place, Survey

CONTENT = "content.xml"
_MOST_COLUMNS = 2**14


def survey_sheets(archive: ZipFile) -> dict[str, Survey]:
    surveyor, parser = _Surveyor(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = surveyor.start, surveyor.end
    with archive.open(CONTENT) as file:
        parser.ParseFile(file)
    return surveyor.surveys


class _Surveyor:
    """Follows the XML, in which cells have no addresses, and equal neighbours are written once."""

    def __init__(self) -> None:
        self.surveys: dict[str, Survey] = {}
        self._survey = Survey()
        self._row = self._n_rows = self._column = 0
        self._untyped_formula: Place | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag:
            case "table:table":
                self._survey = self.surveys[attributes.get("table:name", "")] = Survey()
                self._row = self._n_rows = 0
            case "table:table-row":
                self._row, self._column = self._row + self._n_rows, 0
                self._n_rows = _count(attributes, "rows-repeated")
            case "table:table-cell" | "table:covered-table-cell":
                self._cell(attributes)
            case "text:p":  # a result that is empty text has a paragraph, but no type
                self._untyped_formula = None

    def end(self, tag: str) -> None:
        if tag == "table:table-cell" and self._untyped_formula:
            self._survey.uncomputed = self._survey.uncomputed or self._untyped_formula
            self._untyped_formula = None

    def _cell(self, attributes: dict[str, str]) -> None:
        survey, row, first = self._survey, self._row, self._column
        self._column += min(_count(attributes, "columns-repeated"), _MOST_COLUMNS)
        if "office:value-type" not in attributes:
            if "table:formula" not in attributes:
                return
            self._untyped_formula = Place(row, first)
        height, width = _count(attributes, "rows-spanned"), _count(attributes, "columns-spanned")
        for column in range(first, self._column):
            survey.add(row, column, self._n_rows)
        if height > 1 or width > 1:
            survey.merges.append(Merge(row, first, row + height - 1, first + width - 1))


def _count(attributes: dict[str, str], what: str) -> int:
    return int(attributes.get(f"table:number-{what}", 1))
