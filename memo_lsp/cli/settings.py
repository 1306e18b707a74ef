"""`memo-lsp settings`."""

from __future__ import annotations

from pathlib import Path

import click
import msgspec

from ..index.settings import Settings
from .common import open_workspace, root_option, warn_of_settings


@click.command()
@click.option("--schema", is_flag=True, help="Print the settings' JSON Schema instead.")
@root_option
def settings(schema: bool, root: Path | None) -> None:
    """Print the settings that apply here, as JSON."""
    value: object = msgspec.json.schema(Settings)
    if not schema:
        workspace = open_workspace(root)
        warn_of_settings(workspace)
        value = workspace.memory.settings
    click.echo(msgspec.json.format(msgspec.json.encode(value).decode()))
