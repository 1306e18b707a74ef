"""Which model the user has turned on, if any. It is no part of `Settings`, which a cloned project can set."""

from __future__ import annotations

from pathlib import Path

import msgspec

from ...state.user_folders import cache_dir, config_dir

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"
DEFAULT_REVISION = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"
DEFAULT_LICENCE = "Apache-2.0"

NETWORK_FILE, TOKENIZER_FILE = "model.onnx", "tokenizer.json"


class Choice(msgspec.Struct, frozen=True, rename="camel"):
    name: str  #: on the Hugging Face hub, or a folder
    checksum: int  #: of the files in `folder`
    first_token: bool  #: whether a text's vector is its first token's, or else the mean of all
    most_tokens: int
    query_prefix: str = ""
    passage_prefix: str = ""

    @property
    def folder(self) -> Path:
        return models_folder() / f"{self.checksum:08x}"


def models_folder() -> Path:
    return cache_dir() / "models"


def choice_file() -> Path:
    return config_dir() / "meaning.json"


def chosen(file: Path | None = None) -> Choice | None:
    """None if it is off. Raises ValueError or OSError if the file is damaged."""
    try:
        return msgspec.json.decode((file or choice_file()).read_bytes(), type=Choice)
    except (FileNotFoundError, NotADirectoryError):
        return None


def choose(choice: Choice) -> None:
    file = choice_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(".tmp")
    partial.write_bytes(msgspec.json.format(msgspec.json.encode(choice)))
    partial.replace(file)
