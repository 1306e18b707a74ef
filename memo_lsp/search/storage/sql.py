"""Lists of values in SQL."""

from collections.abc import Iterable, Sized

import msgspec


def slots(values: Sized) -> str:
    return ",".join("?" * len(values))


def json_list(values: Iterable[int] | Iterable[str]) -> str:
    """For `json_each`, which takes any number of values."""
    return msgspec.json.encode(list(values)).decode()


def listed(table: str) -> str:
    """A FROM clause for the rows whose ids are in a `json_list`, in its order."""
    return f"(SELECT value AS id FROM json_each(?)) CROSS JOIN {table} USING (id)"
