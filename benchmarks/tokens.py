"""Compare the token estimate with real tokenizers.

    python benchmarks/tokens.py TEXT...

Each TEXT is a file, or a folder whose Markdown files count as one text. The vocabularies are read from their
makers' packages, which are no dependencies of memo-lsp:

    pip install tiktoken && pip install --no-deps dashscope llama-models mistral-common
"""

import argparse
import json
from base64 import b64decode
from importlib.metadata import distribution
from pathlib import Path
from statistics import fmean

import tiktoken

from memo_lsp.index.tokens import count_tokens

# How each tokenizer splits a text before it merges bytes. They differ in how many digits go together, and in
# whether a capital starts a new word.
_WORDS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CASED_WORDS = rf"[^\r\n\p{{L}}\p{{N}}]?(?:{_UPPER}*{_LOWER}+|{_UPPER}+)(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
_QWEN = _WORDS + r"|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|" + _SPACES
_LLAMA_3 = _WORDS + r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|" + _SPACES
_LLAMA_4 = _CASED_WORDS + r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|" + _SPACES


def load_tokenizers() -> dict[str, tiktoken.Encoding]:
    tekken = json.loads(_shipped("mistral-common", "mistral_common/data/tekken_240911.json"))
    size = tekken["config"]["default_vocab_size"] - tekken["config"]["default_num_special_tokens"]
    vocabularies = {
        "Qwen": (_QWEN, _ranks("dashscope", "dashscope/resources/qwen.tiktoken")),
        "Llama 3": (_LLAMA_3, _ranks("llama-models", "llama_models/llama3/tokenizer.model")),
        "Llama 4": (_LLAMA_4, _ranks("llama-models", "llama_models/llama4/tokenizer.model")),
        "Mistral": (
            tekken["config"]["pattern"],
            {b64decode(token["token_bytes"]): token["rank"] for token in tekken["vocab"][:size]},
        ),
    }
    return {
        name: tiktoken.Encoding(name, pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
        for name, (pattern, ranks) in vocabularies.items()
    }


def _shipped(package: str, path: str) -> bytes:
    return Path(str(distribution(package).locate_file(path))).read_bytes()


def _ranks(package: str, path: str) -> dict[bytes, int]:
    rows = map(bytes.split, _shipped(package, path).splitlines())
    return {b64decode(token): int(rank) for token, rank in rows}


def read_text(path: Path) -> str:
    files = sorted(path.rglob("*.md")) if path.is_dir() else [path]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the token estimate with real tokenizers.")
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT")
    paths = parser.parse_args().texts
    tokenizers = load_tokenizers()
    print("| Text | Characters |", " | ".join(tokenizers), "| Estimate | Against their mean |")
    print("|---" * (len(tokenizers) + 4) + "|")
    for path in paths:
        text = read_text(path)
        counts = [len(tokenizer.encode_ordinary(text)) for tokenizer in tokenizers.values()]
        estimate = count_tokens(text)
        figures = " | ".join(f"{figure:,}" for figure in (len(text), *counts, estimate))
        print(f"| {path.name} | {figures} | {estimate / fmean(counts) - 1:+.0%} |")


if __name__ == "__main__":
    main()
