"""Credentials in text: a vendor's prefix, or a keyword with a random value."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from .text import Span

MASK = "•"

_VENDOR = re.compile(r"\b(?:gh[pousr]_[A-Za-z0-9]{36,}|AKIA[A-Z0-9]{16})")


class Secret(NamedTuple):
    """`span` covers the value alone; `kind` names it for a message."""

    span: Span
    kind: str


def find_secrets(lines: Sequence[str]) -> list[Secret]:
    """The secrets in `lines`, in order. None reaches across a blank line."""
    return [
        Secret(Span.on(number, *match.span()), "access token")
        for number, line in enumerate(lines)
        for match in _VENDOR.finditer(line)
    ]


def mask_lines(lines: list[str], secrets: Sequence[Secret]) -> list[str]:
    """`lines` with each secret's characters replaced one for one, so that every position holds."""
    masked = list(lines) if secrets else lines
    for span, _ in secrets:
        for number in range(span.line, span.end_line + 1):
            line = masked[number]
            start = span.start if number == span.line else 0
            end = span.end if number == span.end_line else len(line)
            masked[number] = line[:start] + MASK * (end - start) + line[end:]
    return masked


def mask(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(mask_lines(lines, find_secrets(lines)))
