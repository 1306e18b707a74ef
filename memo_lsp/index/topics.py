"""The topics layout: an index that its host loads, and one file for each memory."""

from __future__ import annotations

import re

from .document import Document
from .fold import fold
from .front_matter import find_front_matter
from .links import links_in


def loose_name(name: str) -> str:
    """One spelling for a file's name, its stem, its `name` field and a `[[link]]` to any of them."""
    return re.sub(r"[\s_-]+", "-", fold(name).strip().removesuffix(".md"))


def linked_names(index: Document) -> frozenset[str]:
    """The loose names of the files beside the index that it links."""
    return frozenset(
        loose_name(link.target if link.kind == "wiki" else link.destination(index.file.name))
        for link in links_in(index)
    )


def names_itself(start: str) -> bool:
    """Whether a file that starts with this text has `name` and `description` in its front matter."""
    lines = [*start.split("\n"), "---"]  # the text may have been cut short
    front = find_front_matter(lines, needs_key=True, below_title=True)
    block = "\n".join(lines[front.first : front.last]) if front else ""
    return all(re.search(rf"(?im)^{field}\s*[:：]", block) for field in ("name", "description"))
