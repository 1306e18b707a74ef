"""Each fault gives exactly its findings, on its own text, and each of its fixes removes it."""

import pytest

from memo_lsp.checks import check_all
from memo_lsp.operations.calling import now
from memo_lsp.operations.checking import scope_of
from memo_lsp.operations.table import Context
from tests.store_support import fields, names, stock
from tests.support import entry


def a(folder="facts", **changes):
    return {f"{folder}/a": entry("a", **changes)}


def retired(id, successor, **changes):
    return {f"archive/{id}": entry(id, **{"status": "superseded", "superseded_by": successor} | changes)}


B = {"facts/b": entry("b", "Gates close at ten")}
B_AFTER_A = {"facts/b": entry("b", "Gates close at ten", supersedes="[a]")}

#: The code, the files, the text that is marked, and how many fixes are offered.
CASES = [
    ("no-front-matter", {"facts/a": "## 结论\nSo\n"}, "## 结论", 1),
    ("no-front-matter", {"facts/a": "---\nid: a\n\n## 结论\nSo\n"}, "---", 0),
    *(("missing-field", a(**{name: None}), "---", 1) for name in ("type", "scope", "status", "date")),
    ("missing-field", {"facts/a": entry("a").replace("id: a", "id:")}, "id", 1),
    ("missing-field", a("inbox", type="null"), "null", 2),
    ("bad-type", a(type="note"), "note", 2),
    ("bad-status", a("archive", status="retired"), "retired", 1),
    ("bad-date", a(date="2026/10/1 # noon"), "2026/10/1", 1),
    ("bad-date", a(date="2026-13-45"), "2026-13-45", 0),
    ("bad-date", a(date="01/02/2026"), "01/02/2026", 0),
    ("bad-date", a(verify_when="2026-02-30"), "2026-02-30", 0),
    ("id-mismatch", {"facts/b": entry("a")}, "a", 1),
    ("id-mismatch", {"facts/a copy": entry("a")}, "a", 0),
    ("duplicate-id", a() | a("inbox"), "a", 0),
    ("supersedes-dangling", a(supersedes="[gone]"), "[gone]", 1),
    ("supersedes-one-way", a("archive", status="expired") | B_AFTER_A, "[a]", 2),
    ("successor-dangling", retired("a", "gone"), "gone", 1),
    ("successor-one-way", retired("a", "b") | B, "b", 1),
    ("successor-wrong-status", retired("a", "b", status="expired") | B_AFTER_A, "expired", 1),
    ("cycle", retired("a", "b", supersedes="[b]") | retired("b", "a", supersedes="[a]"), "b", 1),
    ("key-conflict", a(key="b") | B, "b", 2),
    ("key-duplicate", a() | {"facts/b": entry("b", key="a")}, "a", 2),
    ("no-conclusion-heading", {"facts/a": entry("a").replace("## 结论\n", "")}, "Something is so", 1),
    ("no-conclusion-heading", {"facts/a": entry("a", "").replace("## 结论\n", "")}, "Because.", 0),
    ("no-source", a(source="null"), "null", 0),
    ("no-key", a(key="null"), "null", 0),
    ("no-topic", a("archive", topic="~", status="expired"), "~", 0),
    ("topic-too-long", a(topic="x" * 41), "x" * 41, 0),
    ("unknown-field", a(owner="ops"), "owner", 0),
    ("unknown-field", a(tags=None, tag="[x]"), "tag", 1),
    ("inbox-not-active", a("inbox", status="expired"), "expired", 2),
    ("standing-not-active", a(status="expired"), "expired", 2),
    ("superseded-not-archived", a(status="superseded", superseded_by="b") | B_AFTER_A, "b", 1),
    ("review-due", a(verify_when="in a month"), "in a month", 2),
]
#: What one fault brings with it.
COMPANIONS = {
    "no-front-matter": {"missing-field", "no-source", "no-topic"},
    "superseded-not-archived": {"standing-not-active"},
}
OF_THE_STORES_OWN_FILES = {"index-stale", "index-missing", "config-missing", "bad-config"}
STORE_CODES = {code for code, *_ in CASES} | OF_THE_STORES_OWN_FILES


def findings(project, *codes):
    project.workspace.refresh()
    found = check_all(scope_of(Context(project.workspace, now())))
    return [finding for finding in found if finding.code in (codes or STORE_CODES)]


def apply(project, fix):
    if fix.command:
        project.call(fix.command.name, **fix.command.arguments)
    else:
        project.write(fix.path, project.workspace.memory.document(fix.path).text.apply(fix.edits).source)


@pytest.mark.parametrize(("code", "files", "marked", "fixes"), CASES, ids=[case[0] for case in CASES])
def test_a_fault_is_found_on_its_text(project, code, files, marked, fixes):
    assert {found.code for found in findings(stock(project, files))} == {code, *COMPANIONS.get(code, ())}
    first = findings(project, code)[0]
    line = project.read(first.path).split("\n")[first.span.line]
    assert (line[first.span.start : first.span.end], len(first.fixes)) == (marked, fixes)


@pytest.mark.parametrize(
    ("code", "files", "number"),
    [pytest.param(code, files, n, id=code) for code, files, _, fixes in CASES for n in range(fixes)],
)
def test_a_fix_removes_its_finding_and_leaves_no_error(project, code, files, number):
    apply(project, findings(stock(project, files), code)[0].fixes[number])
    assert [found.code for found in findings(project) if found.severity != "hint"] == []


@pytest.mark.parametrize("code", ["index-stale", "index-missing", "config-missing"])
def test_the_stores_own_files_are_mended(project, code):
    stock(project, a()).call("memo.index")
    (project.root / "memory/.gitignore").unlink()
    if code == "index-stale":
        project.write("memory/facts/b.md", B["facts/b"])
    else:
        (project.root / "memory" / ("index.md" if code == "index-missing" else "memory.config.json")).unlink()
    (finding,) = findings(project)
    assert finding.code == code
    apply(project, finding.fixes[0])
    assert findings(project) == []


def test_still_true_asks_again_three_months_from_today(project):
    apply(project, findings(stock(project, a(verify_when="两周后")))[0].fixes[0])
    assert fields(project, "facts/a", "verify_when") == ["2027-02-08"]


def test_safe_fixes_run_together_and_put_nothing_in_force(project):
    bare = "---\nkey: c\ndate: 2026.10.1\n---\nSo it is\n"
    stock(project, a(status="expired", superseded_by="b") | B | {"decisions/c": bare}).call("memo.fix")
    assert names(project) == ["archive/a", "decisions/c", "facts/b"]
    assert fields(project, "decisions/c", "id", "type", "date") == ["c", "decision", "2026-10-01"]
    left = [found.message for found in findings(project) if found.severity != "hint"]
    assert left == ["The field `status` is missing. Every entry needs it."]
