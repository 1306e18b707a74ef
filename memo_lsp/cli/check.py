"""`memo-lsp check`: findings for a person or for CI."""

from __future__ import annotations

import os
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import click

from ..checks import Finding
from ..index.memory import Memory
from ..index.wording import counted
from ..operations import OPERATIONS, call
from ..operations.calling import now
from ..operations.checking import CheckAnswer, CheckArguments, findings_for, tally
from ..operations.table import Context
from .common import echo_json, json_option, open_workspace, root_option, visible

_COLOURS = {"error": "red", "warning": "yellow", "info": "cyan", "hint": "blue"}
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice", "hint": "notice"}
_SHOWN_CHARS = 100


@click.command()
@click.argument("paths", nargs=-1)
@click.option("--all", "thorough", is_flag=True, help="Check past diaries too.")
@click.option("--strict", is_flag=True, help="Exit 1 on a warning as well as on an error.")
@click.option("--fix", is_flag=True, help="First apply every fix that needs no judgement.")
@click.option("--format", "style", type=click.Choice(["full", "concise", "github"]), default="full")
@root_option
@json_option
def check(
    paths: tuple[str, ...],
    thorough: bool,
    strict: bool,
    fix: bool,
    style: str,
    root: Path | None,
    as_json: bool,
) -> None:
    """Report what is wrong in memory. Exits 1 on an error."""
    located = [os.path.abspath(path) if os.path.lexists(path) else path for path in paths]
    workspace = open_workspace(root, near=next((Path(path) for path in located if os.path.isabs(path)), None))
    named = [
        given if root and workspace.catalog.kind_of(given) in ("file", "folder") else found
        for given, found in zip(paths, located, strict=True)
    ]
    arguments = {"paths": named, "all": thorough}
    if fix:
        click.echo(call(workspace, OPERATIONS["memo.fix"], arguments).answer.text, err=True)
    if as_json:
        answer = call(workspace, OPERATIONS["memo/check"], arguments).answer
        echo_json(answer)
        severities = {row.severity for row in answer.findings} if isinstance(answer, CheckAnswer) else set()
    else:
        findings = findings_for(Context(workspace, now()), CheckArguments(paths=named, all=thorough))
        for finding in findings:
            shown = (
                _from_here(workspace.catalog.location_of(finding.path))
                if finding.path[0] != "("
                else finding.path
            )
            click.echo("\n".join(_STYLES[style](finding, shown, workspace.memory)))
        fixable = sum(any(fix.safe for fix in finding.fixes) for finding in findings)
        click.echo(
            tally(findings) + (f" {counted(fixable, 'is', 'are')} fixable with --fix." if fixable else "")
        )
        severities = {finding.severity for finding in findings}
    sys.exit(int("error" in severities or (strict and "warning" in severities)))


def _from_here(location: str) -> str:
    """A path that a terminal or GitHub can follow."""
    here = Path.cwd().resolve()
    return (
        Path(location).relative_to(here) if Path(location).is_relative_to(here) else Path(location)
    ).as_posix()


def _concise(finding: Finding, path: str, _: Memory) -> Iterator[str]:
    where = click.style(f"{path}:{finding.span.line + 1}:{finding.span.start + 1}:", bold=True)
    label = click.style(f"{finding.severity}[{finding.code}]", fg=_COLOURS[finding.severity], bold=True)
    yield f"{where} {label} {visible(finding.message)}"


def _full(finding: Finding, path: str, memory: Memory) -> Iterator[str]:
    yield from _concise(finding, path, memory)
    span = finding.span
    lines = memory.document(finding.path).lines if finding.path in memory.files else []
    gutter = " " * len(str(span.line + 1))
    if span.line < len(lines) and (line := lines[span.line]).strip():
        first = max(0, span.start - _SHOWN_CHARS // 2)
        before = "…" * bool(first) + visible(line[first : span.start])
        rest = line[span.start : first + _SHOWN_CHARS]
        marked = visible(rest[: span.end - span.start] if span.end_line == span.line else rest)
        carets = click.style("^" * max(1, _width(marked)), fg=_COLOURS[finding.severity], bold=True)
        yield f"{gutter} |"
        yield f"{span.line + 1} | {before}{visible(rest)}{'…' * (len(line) > first + _SHOWN_CHARS)}"
        yield f"{gutter} | {' ' * _width(before)}{carets}"
    for related in finding.related[:3]:
        yield f"{gutter} = see {related.path}:{related.span.line + 1}: {visible(related.message)}"
    for fix in finding.fixes:
        yield f"{gutter} = {'--fix' if fix.safe else 'help'}: {visible(fix.title)}"
    yield ""


def _github(finding: Finding, path: str, _: Memory) -> Iterator[str]:
    def data(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    file = data(path).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={finding.span.line + 1},col={finding.span.start + 1}"
    yield f"::{_GITHUB_LEVELS[finding.severity]} {place},title=memo-lsp ({finding.code})::{data(finding.message)}"


_STYLES = {"full": _full, "concise": _concise, "github": _github}


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)
