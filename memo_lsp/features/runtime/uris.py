"""File URIs and locations."""

from __future__ import annotations

import os
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit


def location_of(uri: str, windows: bool = os.name == "nt") -> str | None:
    """The file that a URI names. Editors differ over `C:`, `c:` and `c%3A`; we spell it as Windows does."""
    try:
        scheme, host, path, _, _ = urlsplit(uri)
    except ValueError:
        return None
    path = unquote(path)
    if scheme != "file" or "\0" in path:
        return None
    if host not in ("", "localhost"):
        path = f"//{unquote(host)}{path}"
    if windows and path[2:3] == ":":
        path = path[1].upper() + path[2:]
    return str(PureWindowsPath(path)) if windows else os.path.normpath(path)


def uri_of(location: str) -> str:
    return Path(location).as_uri()
