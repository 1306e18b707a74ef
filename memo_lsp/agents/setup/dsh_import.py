"""Carry over the settings of the DeepSeek Harness plugins that memo-lsp stands in for."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ...index.settings import Settings
from .dsh_patch import PATCH_FILE, Expression, load_patch, profiles, rows_of
from .files import SettingsFile
from .tables import Table, edit_toml, table_at


class Plugin(NamedTuple):
    row_id: str
    packages: tuple[str, ...]
    #: where its settings go in ours
    table: str


PLUGINS = (
    Plugin("memo", ("dsh-memo",), "handbook"),
    Plugin("ofttold-memory", ("dsh-ofttold-memory", "ofttold-memory"), "notebook"),
    Plugin("dsh-memory-delta", ("dsh-memory-delta",), "store"),
)


class _Row(NamedTuple):
    file: Path
    plugin: Plugin
    fields: dict[str, Any]


def import_settings(home: Path, user_settings: Path) -> tuple[SettingsFile, list[str]]:
    """The edit to the user's settings, in which a value already there wins, and what to tell the user."""
    rows = list(_plugin_rows(home))
    file, notes = SettingsFile.read(user_settings), []
    wanted: dict[tuple[str, str], Any] = {}
    for row in rows:
        config = row.fields.get("config")
        for key, value in config.items() if isinstance(config, dict) else ():
            if problem := _why_not(row.plugin.table, key, value):
                notes.append(f"Not imported from {row.file}: {row.plugin.table}.{key}, {problem}.")
                continue
            if wanted.get((row.plugin.table, key), value) != value:
                notes.append(f"{row.plugin.table}.{key} has several values; the one in {row.file} is taken.")
            wanted[row.plugin.table, key] = value

    def change(settings: Table) -> None:
        for (table, key), value in wanted.items():
            if table_at(settings, [table]).setdefault(key, value) != value:
                notes.append(f"Kept your own {table}.{key}; the plugin had {value!r}.")

    edit = file.edited("imported settings", lambda text: edit_toml(text, change) if wanted else text)
    return edit, notes + _how_to_turn_off(home, rows)


def _plugin_rows(home: Path) -> Iterator[_Row]:
    """In the order in which the harness applies them, so that a later one wins."""
    for path in [folder / PATCH_FILE for folder in [*profiles(home), home]]:
        for item in SettingsFile.read(path).parsed(load_patch):
            for row in rows_of(item):
                for plugin in PLUGINS:
                    if row["name"] in plugin.packages if "name" in row else row.get("id") == plugin.row_id:
                        yield _Row(path, plugin, row)


def _why_not(table: str, key: object, value: object) -> str:
    if _holds(value, Expression):
        return "which is a script"
    if _holds(value, type(None)):
        return "which has no value"
    try:
        msgspec.convert({table: {key: value}}, Settings)
    except msgspec.ValidationError as error:
        cause = str(error).partition(" - at ")[0]
        return (
            "which memo-lsp has no use for" if "unknown field" in cause else f"which is not valid ({cause})"
        )
    return ""


def _holds(value: object, kind: type) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, kind) or any(_holds(item, kind) for item in inner)


def _how_to_turn_off(home: Path, rows: list[_Row]) -> list[str]:
    notes = []
    for profile in profiles(home):
        patch = profile / PATCH_FILE
        # A plugin added with `dsh plugin add` runs without any row of the user's.
        manifest = SettingsFile.read(profile / "package.json").text
        running = {
            plugin: plugin.row_id
            for plugin in PLUGINS
            if any(f'"{name}"' in manifest for name in plugin.packages)
        }
        for row in rows:
            if row.file in (patch, home / PATCH_FILE):
                running[row.plugin] = row.fields.get("id", row.plugin.row_id)
                if row.fields.get("disabled") is True:
                    del running[row.plugin]
        if running:
            last = home / PATCH_FILE if any(row.file.parent == home for row in rows) else patch
            lines = "".join(f"\n- id: {row_id}\n  disabled: true" for row_id in running.values())
            notes.append(f"Turn off the old plugins, or memory is sent twice. End {last} with:{lines}")
    return list(dict.fromkeys(notes))
