"""Surveying the sheets of an Excel workbook."""

import re
from functools import lru_cache
from posixpath import join, normpath
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from pukeko.io.workbook.survey import Merge, Place, Survey

WORKBOOK = "xl/workbook.xml"
_LINKS = "xl/_rels/workbook.xml.rels"


def survey_sheets(archive: ZipFile, only: str | None) -> dict[str, Survey]:
    book, links = (ElementTree.fromstring(archive.read(part)) for part in (WORKBOOK, _LINKS))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    parts = {part.lower(): part for part in archive.namelist()}
    awaits_results = any(
        setting.get("fullCalcOnLoad") in ("1", "true") for setting in book.iterfind("{*}calcPr")
    )
    surveys = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        if link in targets and only in (None, sheet.attrib["name"]):
            part = parts[normpath(join("/xl", targets[link])).lstrip("/").lower()]
            surveys[sheet.attrib["name"]] = _Surveyor().survey(archive, part, awaits_results)
    return surveys


class _Surveyor:
    """Follows a sheet's XML. A cell `c` has a value `v` or `is`, perhaps after a formula `f`."""

    def __init__(self) -> None:
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._survey = Survey()
        self._row = self._column = -1
        self._cell_tag, self._is_text = "c", False
        self._result: list[str] | None = None
        self._first_formula: Place | None = None
        self._only_zeros = True

    def survey(self, archive: ZipFile, part: str, awaits_results: bool) -> Survey:
        with archive.open(part) as file:
            self._parser.ParseFile(file)
        if awaits_results and self._only_zeros:  # XlsxWriter stores 0 for every formula
            self._survey.uncomputed = self._first_formula
        return self._survey

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match _plain(tag):
            case "c":
                address = attributes.get("r")
                self._column = (
                    _column_of(address.rstrip("0123456789")) if address else self._column + 1
                )
                self._cell_tag, self._is_text = tag, attributes.get("t") == "str"
            case "v" | "is" if self._parser.EndElementHandler is not None:
                self._result = []
                self._parser.CharacterDataHandler = self._result.append
            case "v" | "is":
                self._survey.add(self._row, self._column)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
            case "f" if tag == self._cell_tag.removesuffix("c") + "f":  # not a chart's `xm:f`
                self._parser.EndElementHandler = self._end_in_formula
            case "mergeCell":
                first, _, last = attributes["ref"].partition(":")
                self._survey.merges.append(Merge(*_place_of(first), *_place_of(last or first)))

    def _end_in_formula(self, tag: str) -> None:
        if _plain(tag) != "c":
            return
        place = Place(self._row, self._column)
        result = "".join(self._result or ()).strip()
        is_empty_text = self._is_text and self._result is not None
        if not result and not is_empty_text:
            self._survey.uncomputed = self._survey.uncomputed or place
        self._survey.add(*place)
        self._first_formula = self._first_formula or place
        self._only_zeros &= result == "0"
        self._result = self._parser.EndElementHandler = self._parser.CharacterDataHandler = None


@lru_cache
def _plain(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=2**14)
def _column_of(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _place_of(address: str) -> Place:
    if not (found := re.fullmatch(r"\$?([A-Za-z]+)\$?([1-9][0-9]*)", address)):
        raise ValueError(f"{address!r} is not a cell")
    return Place(int(found[2]) - 1, _column_of(found[1]))
