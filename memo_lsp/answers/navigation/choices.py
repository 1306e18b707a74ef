"""What may be typed at the cursor, before it is narrowed to what has been typed."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, NamedTuple

from ...index.dates import add_months

Kind = Literal["word", "section", "entry", "file", "field", "value", "date"]


class Choice(NamedTuple):
    text: str
    kind: Kind
    detail: str = ""
    about: str | None = None  #: the file whose title is the detail, which is read only if this is shown


class Blank(NamedTuple):
    """The `typed` text before the cursor gives way to a choice, between `before` and `after`."""

    typed: str
    choices: Iterable[Choice]
    before: str = ""
    after: str = ""


def dates_around(today: date) -> list[Choice]:
    by_days = {"today": 0, "tomorrow": 1, "yesterday": -1, "in a week": 7, "in 2 weeks": 14}
    by_months = {"in a month": 1, "in 3 months": 3, "in 6 months": 6, "in a year": 12}
    named = {name: today + timedelta(count) for name, count in by_days.items()}
    named |= {name: add_months(today, count) for name, count in by_months.items()}
    return [Choice(day.isoformat(), "date", f"{name}, {day:%A}") for name, day in named.items()]
