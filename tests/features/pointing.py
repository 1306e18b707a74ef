"""Asking the server about a place in a file, which a test names by the text that stands there."""

from urllib.parse import unquote, urlsplit

from lsprotocol import types

from tests.lsp import applied, position

#: One of pytest-lsp's profiles for each encoding that editors choose.
PROFILES = ["visual-studio-code", "neovim"]
CURSOR = "‸"

TOPICS = {
    "MEMORY.md": "# Index\n\n- [Testing](feedback_testing.md) — real database\n- 😀 [部署](部署.md#回滚)\n",
    "feedback_testing.md": "---\nname: Real database\ndescription: Tests: never a mock\n---\nNo mocks.\n",
    "部署.md": "# 部署\n\nSee [[testing]] and [[Real database]].\n\n## 回滚\n\n先停船期同步。\n",
}


def write_topics(project):
    for name, text in TOPICS.items():
        project.write(f"memory/{name}", text)


def codec_of(editor):
    return "utf-8" if editor.initialized.capabilities.position_encoding == "utf-8" else "utf-16-le"


def point(editor, text, marked):
    """The position of the `‸` in `marked`, which without it is found in `text`."""
    before = text[: text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)].split("\n")
    codec = codec_of(editor)
    return position(len(before) - 1, len(before[-1].encode(codec)) // len("a".encode(codec)))


async def ask(editor, method, path, marked, text=None, **more):
    """`text` is the file's, if that is not what is on disk."""
    at = point(editor, editor.project.read(path) if text is None else text, marked)
    params = types.METHOD_TO_TYPES[method][2](text_document=editor.document(path), position=at, **more)
    return await editor.request(method, params)


def location_of(uri):
    return unquote(urlsplit(uri).path)


def covered(editor, path, where):
    """The text on disk that a range covers."""
    marks = [{"range": {"start": at, "end": at}, "newText": CURSOR} for at in (where["start"], where["end"])]
    return applied(editor.project.read(path), marks, codec_of(editor)).split(CURSOR)[1]


def places(editor, locations):
    """Each location's file name, line and text."""
    paths = [location_of(location["uri"]) for location in locations]
    return [
        (path.rpartition("/")[2], found["range"]["start"]["line"], covered(editor, path, found["range"]))
        for path, found in zip(paths, locations, strict=True)
    ]
