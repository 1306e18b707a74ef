from datetime import date

import pytest

from memo_lsp.index.store.review import due_date
from tests.store_support import stock
from tests.support import entry

START = date(2026, 1, 31)
PHRASES = {
    "2026-05-06": ["2026-05-06", "2026/5/6", "2026年5月6日", "2026-05-06 09:00"],
    "2026-01-31": ["立即", "马上", "现在", "Now", "0天后"],
    "2026-02-03": ["3天后", "三日后", "３ 天後", "in 3 days", "after three days"],
    "2026-02-10": ["十天后"],
    "2026-02-12": ["十二天后"],
    "2026-02-25": ["二十五天后"],
    "2026-02-14": ["两周后", "2星期后", "两个礼拜后", "In 2 Weeks.", "2 weeks later"],
    "2026-03-03": ["1个月后", "一月后", "in a month", "1 month"],
    "2026-07-31": ["半年后", "in half a year", "in 2 quarters"],
    "2027-01-31": ["一年后", "in 1 year"],
    "None": [
        "2026-02-30",
        "01/02/2026",
        "after the next release",
        "every month",
        "monday",
        "99999年后",
        "三三天后",
    ],
}


@pytest.mark.parametrize(("phrase", "day"), [(phrase, day) for day in PHRASES for phrase in PHRASES[day]])
def test_phrases(phrase, day):
    assert str(due_date(phrase, START)) == day


def test_only_a_phrase_needs_the_entry_to_have_a_date():
    assert due_date("in 3 days", None) is None
    assert due_date("2026-05-06", None) == date(2026, 5, 6)


def test_standing_entries_fall_due_most_overdue_first(project):
    when = {"facts/b": "2026-11-08", "facts/a": "2026-11-08", "decisions/c": "in a month"}
    when |= {"facts/soon": "2026-11-09", "inbox/new": "2026-01-01", "facts/prose": "some day"}
    stock(project, {name: entry(name.split("/")[1], verify_when=value) for name, value in when.items()})

    def due(within):
        return [(row["id"], row["overdueDays"]) for row in project.call("memo/due", within=within)["due"]]

    assert due(0) == [("c", 7), ("a", 0), ("b", 0)]
    assert due(1) == [*due(0), ("soon", -1)]
