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
_ROW = re.compile(rf"{_THINGS}|entry|example|instance|line|num|number|observation|participant")
_DATE = re.compile(
    r"(.* )?(.*date|day|dt|time|timestamp|datum|fecha|ymd|yyyymmdd|dob|birthday)( .*)?"
    r"|date[^ ]*( .*)?|.* (at|on)"
)
_SUBJECT = re.compile(
    r"(.* )?(subject|subj|patient|participant|person|individual|respondent|speaker|student|"
    r"customer|client|user|employee|member|household|animal|donor) ?(id|key|no|nr|code|#)"
    r"|subject|subj|patient|participant|person|individual|respondent|speaker|customer|user|id"
)
_EVENT = re.compile(
    r"(.* )?(start|started|end|ended|joined|signup|created|updated|opened|closed|born|birth|hired|"
    r"ordered|shipped|delivered|admitted|discharged|due|expiry|expires|since|until|when)( .*)?"
)
_PERIOD = re.compile(r"(.* )?(t|year|quarter|month|week|hour|minute|second|period|step|epoch)")
_AMOUNT = re.compile(
    r"(.* )?(salary|income|wage|pay|price|cost|amount|revenue|sales|balance|value|total|count|"
    r"population|mileage|miles|km|zip|postcode|code|ms|seconds|duration|elapsed|per)( .*)?"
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


def names_a_row(name: str) -> bool:
    """Whether it says what each row is, so that a count under it only numbers them.

    >>> [names_a_row(name) for name in ["Case", "instance", "dose"]]
    [True, True, False]
    """
    return bool(_ROW.fullmatch(_words(name))) or names_an_id(name) or may_name_a_counter(name)


def names_a_date(name: str) -> bool:
    return bool(_DATE.fullmatch(_words(name)))


def names_an_event(name: str) -> bool:
    """Whether it may say when something happened."""
    return names_a_date(name) or bool(_EVENT.fullmatch(_words(name)))


def names_a_time(name: str) -> bool:
    return names_a_date(name) or bool(_PERIOD.fullmatch(_words(name)))


def names_an_amount(name: str) -> bool:
    return bool(_AMOUNT.fullmatch(_words(name))) and "date" not in _words(name)


def names_a_subject(name: str) -> bool:
    """
    >>> [names_a_subject(name) for name in ["PatientID", "subject", "customer_age", "region_id"]]
    [True, True, False, False]
    """
    return bool(_SUBJECT.fullmatch(_words(name)))


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower()
