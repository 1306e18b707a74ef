"""Measure whether `memo/search` finds the right section.

    python benchmarks/recall.py DATA [SET...]

DATA holds `SET/FOLDER/MEMO.md`, each a memory of its own, beside a `questions.jsonl` whose lines are
`{"query": "...", "relevant": ["section id", ...]}`. docs/search.md names the sets that we use.
"""

import argparse
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from memo_lsp.operations import OPERATIONS, call
from memo_lsp.workspace.workspace import Workspace


class Result(NamedTuple):
    rank: float  #: of the first relevant section among the first ten, else infinite
    chars: int  #: of the answer with the default arguments


def ask_all(folder: Path) -> Iterator[Result]:
    workspace = Workspace(folder)
    for line in (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines():
        question = json.loads(line)
        default, ten = (
            call(
                workspace, OPERATIONS["memo/search"], {"query": question["query"], **more}, quiet=True
            ).answer
            for more in ({}, {"limit": 10})
        )
        ranks = (rank for rank, hit in enumerate(ten.places(), 1) if hit.id in question["relevant"])
        yield Result(next(ranks, float("inf")), default.chars)


def row(name: str, results: list[Result]) -> str:
    hits = (fmean(result.rank <= k for result in results) for k in (1, 5))
    shares = " | ".join(f"{share:.3f}" for share in (*hits, fmean(1 / result.rank for result in results)))
    return f"| {name} | {len(results):,} | {shares} | {median(result.chars for result in results):,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure whether memo/search finds the right section.")
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("sets", nargs="*", metavar="SET", help="by default, all")
    parser.add_argument("--folders", action="store_true", help="also print a row for each folder")
    arguments = parser.parse_args()
    found = sorted(path.parent for path in arguments.data.glob("*/*/questions.jsonl"))
    folders = [folder for folder in found if folder.parent.name in (arguments.sets or [folder.parent.name])]
    if not folders:
        parser.error(f"there is no SET/FOLDER/questions.jsonl to use in {arguments.data}")
    print("| Set | Questions | hit@1 | hit@5 | MRR@10 | Median characters |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["MEMO_LSP_HOME"] = home
        for name in dict.fromkeys(folder.parent.name for folder in folders):
            results = {folder: list(ask_all(folder)) for folder in folders if folder.parent.name == name}
            print(row(name, [result for some in results.values() for result in some]), flush=True)
            for folder, some in results.items() if arguments.folders else ():
                print(row(f"{name}/{folder.name}", some))


if __name__ == "__main__":
    main()
