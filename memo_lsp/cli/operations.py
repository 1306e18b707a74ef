"""A command for each operation, made from the table."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click
from msgspec import inspect

from ..index.files import MAX_WRITE_BYTES
from ..index.refusal import Refusal
from ..operations import OPERATIONS, Operation, call
from .common import echo_json, json_option, open_workspace, root_option, terminal_progress, warn_of_settings

BY_COMMAND = {operation.command: operation for operation in OPERATIONS.values() if operation.command}
_FROM_STDIN = ("content", "text", "reason")
_SHIELD = "\0"  # no real argument can hold it


def command_for(operation: Operation) -> click.Command:
    info = inspect.type_info(operation.arguments)
    fields = (
        {field.encode_name: field for field in info.fields} if isinstance(info, inspect.StructType) else {}
    )
    names = {field.name: encoded for encoded, field in fields.items()}

    @root_option
    @json_option
    def run(root: Path | None, as_json: bool, **values: Any) -> None:
        # `init` makes memory where it is told to, not in the nearest memory above.
        workspace = open_workspace(root or (Path.cwd() if operation.command == "init" else None))
        arguments = {names[name]: _argument(name, value) for name, value in values.items() if value != ()}
        with terminal_progress() as progress:
            answer, delivered = call(workspace, operation, arguments, progress=progress)
        warn_of_settings(workspace)
        if as_json:
            echo_json(answer)
        elif answer.text:
            click.echo(answer.text)
        delivered()

    ordered = [*operation.positional, *(name for name in fields if name not in operation.positional)]
    parameters = [_parameter(operation, fields[name]) for name in ordered]
    return click.command(operation.command, cls=_Command, params=parameters, help=operation.description)(run)


class _Command(click.Command):
    """Lets text that starts with a dash and has a space in it, such as a bullet, be an argument."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        shielded = [
            _SHIELD + arg if arg.startswith("-") and " " in arg.partition("=")[0] else arg for arg in args
        ]
        return super().parse_args(ctx, shielded)


def _parameter(operation: Operation, field: inspect.Field) -> click.Parameter:
    kind, description = field.type, None
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.Metadata):
            description = (kind.extra_json_schema or {}).get("description", description)
            kind = kind.type
        else:
            kind = kind.types[0]
    is_list = isinstance(kind, inspect.ListType)
    value_type: click.ParamType[Any] = click.STRING
    if isinstance(kind, inspect.LiteralType):
        value_type = click.Choice(kind.values, case_sensitive=False)
    elif isinstance(kind, inspect.IntType | inspect.FloatType):
        value_type = click.INT if isinstance(kind, inspect.IntType) else click.FLOAT
    if field.encode_name in operation.positional:
        return click.Argument(
            [field.name], type=value_type, required=field.required, nargs=-1 if is_list else 1
        )
    synonyms = [name for name, meant in operation.synonyms.items() if meant == field.encode_name]
    flags = [field.name, *(f"--{_dashed(name)}" for name in (field.encode_name, *synonyms))]
    if isinstance(kind, inspect.BoolType):
        return click.Option(flags, is_flag=True, default=None, help=description)
    if field.default and isinstance(field.default, int | float | str):
        description = f"{description or ''} Default: {field.default}.".strip()
    return click.Option(flags, type=value_type, required=field.required, multiple=is_list, help=description)


def _dashed(name: str) -> str:
    return "".join(f"-{letter.lower()}" if letter.isupper() else letter for letter in name)


def _argument(name: str, value: Any) -> Any:
    if isinstance(value, tuple):
        items = [item.removeprefix(_SHIELD) for item in value]
        return [tag for item in items for tag in item.split(",")] if name == "tags" else items
    if value == "-" and name in _FROM_STDIN:
        return _read_stdin()
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def _read_stdin() -> str:
    data = sys.stdin.buffer.read(MAX_WRITE_BYTES + 1)
    if len(data) > MAX_WRITE_BYTES:
        raise Refusal("too-large", "The input is past the limit of 256 KiB for one write. Split it.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("not-utf8", "The input is not UTF-8. Convert it, then try again.") from None
