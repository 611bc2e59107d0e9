"""Dates spelled by the patterns of Java's SimpleDateFormat."""

import re
from datetime import date, datetime, timedelta

from pukeko.core.errors import FileError

DEFAULT_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"

_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS, start=1)}
_ZONE_HOURS = {
    "z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2,
    "eet": 2, "eest": 3, "jst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
    "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}  # fmt: skip
_OFFSET = r"(?:gmt)?([+-])([0-9]{1,2}?):?([0-9]{2})?(?![0-9])"
_ZONE = "|".join([r"(?:gmt)?[+-][0-9]{1,2}(?::?[0-9]{2})?", *sorted(_ZONE_HOURS, reverse=True)])

_PIECE = re.compile(r"(?P<letter>[A-Za-z])(?P=letter)*|'(?P<quoted>(?:[^']|'')*)'|.", re.DOTALL)
_SYNONYMS = {"Y": "y", "L": "M", "Z": "z", "X": "z"}
_NUMBER_LETTERS = "yMdDHkKhmsSu"
_WORDS = {
    "M": "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS),
    "E": "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _WEEKDAYS),
    "a": "am|pm",
    "G": "ad",
    "z": _ZONE,
}
_HOURS = {"H": range(24), "k": range(1, 25), "K": range(12), "h": range(1, 13)}
_EPOCH = datetime(1970, 1, 1)


class DatePattern:
    """Reads dates as the clock shows them. Only a date that names its zone is moved, to UTC.

    >>> DatePattern("d MMM yyyy, h:mm a").milliseconds("2 Jan 1970, 12:00 AM")
    86400000
    """

    def __init__(self, text: str) -> None:
        self.text = text
        pieces = list(_PIECE.finditer(text))
        fields = [piece[0] for piece in pieces if piece["letter"]]
        self._letters = [_letter(field) for field in fields]
        self._short_year = any(_letter(field) == "y" and len(field) <= 2 for field in fields)
        followers = [*(piece[0] for piece in pieces[1:]), " "]
        self._regex = re.compile("".join(map(self._expression, pieces, followers)), re.IGNORECASE)

    def milliseconds(self, text: str) -> int | None:
        """The time since 1970, or None if the text starts with no possible date."""
        if found := self._regex.match(text):
            fields = dict(zip(self._letters, map(str.lower, found.groups())))
            try:
                return (self._day(fields) - _EPOCH + _time(fields)) // timedelta(milliseconds=1)
            except (ValueError, OverflowError, KeyError):
                return None
        return None

    def spell(self, moment: datetime) -> str:
        """In UTC.

        >>> DatePattern("EEE d MMM yy, h:mm a").spell(datetime(2024, 1, 2))
        'Tue 2 Jan 24, 12:00 AM'
        """

        def spelled(piece: re.Match[str]) -> str:
            if piece["quoted"] is not None:
                return piece["quoted"].replace("''", "'") or "'"
            return _spelled(piece[0], moment) if piece["letter"] else piece[0]

        return _PIECE.sub(spelled, self.text)

    def _expression(self, piece: re.Match[str], follower: str) -> str:
        if piece["quoted"] is not None:
            return re.escape(piece["quoted"].replace("''", "'") or "'")
        if not piece["letter"]:
            return re.escape(piece[0])
        if _is_number(piece[0]):
            # Only the pattern's width can part two numbers that touch, as in yyyyMMdd.
            width = f"{{{len(piece[0])}}}" if _is_number(follower) else "+(?![0-9])"
            return rf"[ \t]*([0-9]{width})"
        if _letter(piece[0]) in _WORDS:
            return rf"[ \t]*({_WORDS[_letter(piece[0])]})"
        raise FileError(
            f"cannot read {piece[0]!r} in the date pattern {self.text!r}. "
            "Use letters as in yyyy-MM-dd HH:mm:ss, and put other text in single quotes."
        )

    def _day(self, fields: dict[str, str]) -> datetime:
        year = int(fields.get("y", 1970))
        if self._short_year and len(fields["y"]) == 2:
            earliest = date.today().year - 80
            year = earliest + (year - earliest) % 100
        if "D" in fields:
            day = datetime(year, 1, 1) + timedelta(days=int(fields["D"]) - 1)
            if day.year != year:
                raise ValueError("no such day of the year")
            return day
        month = fields.get("M", "1")
        return datetime(year, _MONTH_NUMBERS.get(month[:3]) or int(month), int(fields.get("d", 1)))


def _letter(field: str) -> str:
    return _SYNONYMS.get(field[0], field[0])


def _is_number(field: str) -> bool:
    return _letter(field) in _NUMBER_LETTERS and not (_letter(field) == "M" and len(field) > 2)


def _spelled(field: str, at: datetime) -> str:
    letter = _letter(field)
    if letter in "ME" and not _is_number(field):
        name = (_MONTHS[at.month - 1] if letter == "M" else _WEEKDAYS[at.weekday()]).title()
        return name if len(field) > 3 else name[:3]
    if not _is_number(field):
        words = {"a": "AM" if at.hour < 12 else "PM", "G": "AD", "z": "UTC", "Z": "+0000", "X": "Z"}
        return words[field[0]]
    numbers = {
        **{"y": at.year % 100 if len(field) == 2 else at.year, "M": at.month, "d": at.day},
        **{"D": at.timetuple().tm_yday, "u": at.isoweekday(), "H": at.hour, "k": at.hour or 24},
        **{"K": at.hour % 12, "h": at.hour % 12 or 12, "m": at.minute, "s": at.second},
        "S": at.microsecond // 1000,
    }
    return str(numbers[letter]).zfill(len(field))


def _time(fields: dict[str, str]) -> timedelta:
    clock = next((letter for letter in _HOURS if letter in fields), "K")
    hour, minute, second, milli = (int(fields.get(letter, 0)) for letter in (clock, *"msS"))
    if hour not in _HOURS[clock] or minute > 59 or second > 59 or milli > 999:
        raise ValueError("no such time of day")
    hour %= len(_HOURS[clock])
    if clock in "Kh" and fields.get("a") == "pm":
        hour += 12
    shown = timedelta(hours=hour, minutes=minute, seconds=second, milliseconds=milli)
    return shown - _offset(fields.get("z", "utc"))


def _offset(zone: str) -> timedelta:
    if found := re.fullmatch(_OFFSET, zone):
        sign, hours, minutes = found.groups("0")
        return timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
    return timedelta(hours=_ZONE_HOURS[zone])
