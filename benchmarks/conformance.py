"""Checks against data that is not part of the project, through a running server.

python benchmarks/conformance.py --commonmark FILE.json --handbooks MEMO.md...

The JSON has `examples`, each with the `markdown` of one example in the CommonMark specification and the `levels`
of its top-level headings. For each handbook, every section must come back whole, and the outline and the lite
copy must fit their limits.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from bare_client import Client


def headings(symbols):
    for symbol in symbols:
        yield symbol
        yield from headings(symbol["children"])


def level_of(symbol, lines):
    first = symbol["selectionRange"]["start"]["line"]
    marks = lines[first].split()[0]
    if set(marks) == {"#"} and len(marks) <= 6:
        return len(marks)
    underline = next(line.strip() for line in lines[first + 1 :] if set(line.strip()) in ({"="}, {"-"}))
    return 1 if underline[0] == "=" else 2


def check_commonmark(client, root, file):
    examples, wrong = json.loads(file.read_text("utf-8"))["examples"], []
    for example in examples:
        document = {"uri": (root / f"{example['example']}.md").as_uri()}
        item = document | {"languageId": "markdown", "version": 1, "text": example["markdown"]}
        client.notify("textDocument/didOpen", {"textDocument": item})
        symbols = client.request("textDocument/documentSymbol", {"textDocument": document})
        client.notify("textDocument/didClose", {"textDocument": document})
        if [level_of(symbol, example["markdown"].split("\n")) for symbol in headings(symbols)] != example[
            "levels"
        ]:
            wrong.append(example["example"])
    print(f"CommonMark: {len(examples) - len(wrong)} of {len(examples)} examples agree.", *wrong)
    return not wrong


def check_handbook(client, root, file):
    shutil.copyfile(file, root / "MEMO.md")
    source = file.read_text("utf-8-sig")
    lines, outline = source.split("\n"), client.request("memo/outline", {})
    whole = sum(
        client.request("memo/section", {"section": section["id"], "maxChars": len(source)})["body"]
        == "\n".join(lines[section["line"] - 1 : section["endLine"]])
        for section in outline["sections"]
    )
    client.request("memo/compact", {})
    lite = (root / "MEMO.lite.md").read_text("utf-8")
    kept = sum(f"\n{lines[section['line'] - 1]}\n" in lite for section in outline["sections"])
    print(
        f"{file}: {len(source):,} chars; {whole} of {len(outline['sections'])} sections whole; outline "
        f"{outline['chars']:,} chars; lite copy {len(lite) / len(source):.1%} with {kept} headings."
    )
    return whole == kept == len(outline["sections"]) and outline["chars"] <= 4000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commonmark", type=Path)
    parser.add_argument("--handbooks", type=Path, nargs="*", default=[])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (root := Path(folder).resolve() / "workspace").mkdir()
        client = Client(
            [sys.executable, "-m", "memo_lsp", "serve"], root, os.environ | {"MEMO_LSP_HOME": folder}
        )
        passed = [check_commonmark(client, root, arguments.commonmark)] if arguments.commonmark else []
        passed += [check_handbook(client, root, file) for file in arguments.handbooks]
        client.close()
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
