"""The one way to say no."""

from __future__ import annotations

from collections.abc import Collection

from .fold import fold

BAD_ARGUMENTS = "bad-arguments"


class Refusal(Exception):  # noqa: N818
    """A request that cannot be met. `reason` is stable for programs; `message` says what to do."""

    def __init__(self, reason: str, message: str, **data: object) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.data = data


def nearest(wanted: str, choices: Collection[str], limit: int = 5) -> list[str]:
    """The choices most like `wanted`, best first."""
    from rapidfuzz import fuzz, process  # needed only on the way to a refusal or a fix

    found = process.extract(wanted[:200], list(choices), scorer=fuzz.WRatio, processor=fold, limit=limit)
    return [choice for choice, _, _ in found]
