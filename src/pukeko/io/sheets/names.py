"""What a column's name says about it."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+|#")
_THINGS = (
    "account|booking|case|client|customer|employee|invoice|item|loan|member|order|passenger|"
    "patient|person|policy|product|record|respondent|row|sample|serial|student|subject|ticket|"
    "transaction|user"
)
_ID = re.compile(
    rf"(.* )?(id|uid|uuid|guid|identifier)|id .*|({_THINGS}) ?(id|key|no|nr|num|number|#)"
)
_COUNTER = re.compile(r"|#|index|idx|key|no|nr|obs|row|rowname|rownames|s no|sl no|sr no|unnamed")
_DATE = re.compile(
    r"(.* )?(.*date|day|dt|time|timestamp|datum|fecha|ymd|yyyymmdd|dob|birthday)( .*)?"
    r"|date[^ ]*( .*)?|.* (at|on)"
)


def names_an_id(name: str) -> bool:
    """
    >>> [names_an_id(name) for name in ["PassengerId", "order_no", "acid", "heat index"]]
    [True, True, False, False]
    """
    return bool(_ID.fullmatch(_words(name)))


def may_name_a_counter(name: str) -> bool:
    """These could be measurements too, as NO and index are, so their cells must count."""
    return bool(_COUNTER.fullmatch(_words(name))) and not name.isdigit()


def names_a_date(name: str) -> bool:
    return bool(_DATE.fullmatch(_words(name)))


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower()
