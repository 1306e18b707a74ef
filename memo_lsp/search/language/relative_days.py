"""The days that a query names by their distance from today: "yesterday", "last week", 三天前."""

from __future__ import annotations

import calendar
import re
from collections.abc import Callable
from datetime import date, timedelta

from ...index.dates import add_months
from ...index.fold import fold
from ...index.patterns import regex
from .periods import Period

_NUMBERS = {
    word: number
    for words in ("one two three four five six seven eight nine ten", "一 二 三 四 五 六 七 八 九 十", "a 两")
    for number, word in enumerate(words.split(), 1)
}
_WEEKDAYS = {
    word: number
    for words in ("monday tuesday wednesday thursday friday saturday sunday", "一 二 三 四 五 六 日")
    for number, word in enumerate(words.split())
} | {"天": 6}
_COUNT = rf"(?<![\da-z.十月第])(\d\d?|{'|'.join(_NUMBERS)})"
_WEEKDAY = f"({'|'.join(_WEEKDAYS)})"
# Chinese has no spaces, so a character may belong to the word before it: 目前天气 has no 前天 in it.
_BEFORE = "(?<![目之以当提眼从此先面空日年月])前"
_THIS_DAY = "(?<![如至当现迄])今"
_LAST = "(?<![以线晚早马网加向路会])上"
_THIS = "(?:(?<![版基脚成文样日副根资])本|这)"
_AGO = "[以之]?前(?![端台后往提])"
_WEEK = "个?(?:周(?![期报边围转年])|星期|礼拜)"

Reader = Callable[[date, str], list[Period]]


def _days(first: date, count: int = 1) -> list[Period]:
    return [Period.of(first + timedelta(offset)) for offset in range(count)]


def _count(written: str) -> int:
    return _NUMBERS.get(written) or int(written)


def _day(ago: int) -> Reader:
    return lambda today, _: _days(today - timedelta(ago))


def _week(ago: int) -> Reader:
    """From Monday to Sunday, or the one day of it that is named."""

    def read(today: date, weekday: str) -> list[Period]:
        monday = today - timedelta(today.weekday() + 7 * ago)
        return _days(monday + timedelta(_WEEKDAYS[weekday])) if weekday else _days(monday, 7)

    return read


def _month(ago: int) -> Reader:
    return lambda today, _: [Period.of(add_months(today.replace(day=1), -ago))._replace(day=None)]


def _latest_days(today: date, count: str) -> list[Period]:
    days = _count(count or "7")
    return _days(today - timedelta(days), days + 1)


def _latest_weekday(today: date, weekday: str) -> list[Period]:
    return _days(today - timedelta((today.weekday() - _WEEKDAYS[weekday] - 1) % 7 + 1))


# Longer forms come first, and what one has matched is hidden from the rest. Han characters are as folded.
_FORMS: list[tuple[str, Reader]] = [
    (rf"\b(?:last|past) {_COUNT} days\b", _latest_days),
    (rf"(?:最近|过去|这){_COUNT}天", _latest_days),
    (r"\b(?:the last|past) week\b|(?:最近|过去|这)一周", _latest_days),
    (rf"{_COUNT} ?(?:days? ago\b|[天日]{_AGO})", lambda today, count: _day(_count(count))(today, "")),
    (rf"{_COUNT} ?(?:weeks? ago\b|{_WEEK}{_AGO})", lambda today, count: _week(_count(count))(today, "")),
    (rf"\blast {_WEEKDAY}\b", _latest_weekday),
    ("大前天", _day(3)),
    (rf"\bday before yesterday\b|{_BEFORE}天|一昨日|그저께|\b(?:anteontem|anteayer|vorgestern)\b", _day(2)),
    (r"\b(?:yesterday|last night|ontem|ayer|gestern|hom qua|hôm qua)\b|昨[天晚日]|어제", _day(1)),
    (rf"\b(?:today|tonight|this morning|hoje|hoy|heute|h[oô]m nay)\b|{_THIS_DAY}[天晚日早]|오늘", _day(0)),
    (rf"上上{_WEEK}{_WEEKDAY}?", _week(2)),
    (
        rf"\blast week\b|{_LAST}一?{_WEEK}(?:{_WEEKDAY}(?![共些直起志气]))?|先周|지난 ?주|\bsemana pass?ada\b",
        _week(1),
    ),
    (
        rf"\bthis week\b|{_THIS}{_WEEK}(?:{_WEEKDAY}(?![共些直起志气]))?|今周|이번 ?주|\besta semana\b",
        _week(0),
    ),
    (rf"\blast month\b|{_LAST}个?月|先月|지난 ?달|\bm[eê]s pass?ado\b", _month(1)),
    (rf"\bthis month\b|{_THIS}个?月|今月|이번 ?달|\beste m[eê]s\b", _month(0)),
]
#: Every form has one of these. The forms take long to compile, and most queries name no day.
_ANY_FORM = regex(
    "[天日晚早周期拜月]|그저께|어제|오늘|지난|이번|day|week|month|night|morning"
    "|ontem|ayer|gestern|h[oô]m |hoje|hoy|heute|semana|m[eê]s "
)


def relative_periods(folded: str, today: date) -> tuple[list[Period], str]:
    """The periods, and the text without the words that name them."""
    periods: list[Period] = []
    for form, read in _FORMS if _ANY_FORM.search(folded) else ():
        for match in re.finditer(form, folded):
            periods += read(today, match[1] or "" if match.groups() else "")
        folded = re.sub(form, " ", folded)
    return periods, folded


def days_named(text: str, today: date) -> tuple[date, date] | None:
    """The first and last day, if all of `text` is words such as `yesterday` or `上周`."""
    periods, rest = relative_periods(fold(text), today)
    days = [
        date(year, month, each)
        for year, month, day in periods
        if year
        for each in ([day] if day else [1, calendar.monthrange(year, month)[1]])
    ]
    return (min(days), max(days)) if days and not rest.strip() else None
