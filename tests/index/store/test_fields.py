import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memo_lsp.changes.store.edits import field_edits
from memo_lsp.index.store.fields import write_value
from tests.store_support import parsed, upstream_fields

PIECES = [*"ab \"'\\#,，[]:：-~*@1\t结😀", "null", "true", "---", " #", '\\"']
STRINGS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
VALUES = st.none() | STRINGS | st.lists(STRINGS, max_size=3)


def value_of(lines, name="x"):
    return parsed(f"---\n{lines}\n---\n").fields[name].value


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("x: after upgrade: retest", "after upgrade: retest"),
        ("x: @mei", "@mei"),
        ("x: [ci] notes", "[ci] notes"),
        ("x: #ops", "#ops"),
        ("x: no", "no"),
        ("x: 1.10", "1.10"),
        ("x: 007", "007"),
        ("x: PR #12", "PR"),
        ("x: C#", "C#"),
        ('x: "PR #12" # why', "PR #12"),
        ("x: it's so # why", "it's so"),
        (r"x: D:\work\new", r"D:\work\new"),
        (r'x: "say \"hi\" \\ \n"', r'say "hi" \ \n'),
        ("x:", None),
        ("x: ~", None),
        ('x: "null"', "null"),
        ("x: [#ops, b]", ["#ops", "b"]),
        ("x: [it's, b]", ["it's", "b"]),
        ('x: ["a, b", , c，d] # why', ["a, b", "c", "d"]),
        ("x:\n  - a\n  # why\n  - 'b' # why", ["a", "b"]),
        ("x: # why\n- a\n\n- b: c", ["a", "b: c"]),
        ("x: 1\nx: 2", "2"),
        ("  X ：\tspaced  ", "spaced"),
    ],
)
def test_reading(line, value):
    assert value_of(line) == value


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (r"workspace:D:\work", r"workspace:D:\work"),
        ("after upgrade: retest", "after upgrade: retest"),
        ("PR #12", '"PR #12"'),
        ("12", '"12"'),
        ("true", '"true"'),
        ("[x]", '"[x]"'),
        ("one\nstatus: expired", "one status: expired"),
        (["it's", "b", "#c"], '["it\'s", b, "#c"]'),
    ],
)
def test_only_what_would_be_misread_is_quoted(value, written):
    assert write_value(value) == written


@settings(max_examples=600)
@given(VALUES)
def test_what_is_written_is_read_back_by_upstream_and_by_us(value):
    line = f"x: {write_value(value)}"
    assert upstream_fields(f"---\n{line}\n---\n") == {"x": value}
    assert value_of(line) == value


@settings(max_examples=600)
@given(VALUES, st.sampled_from(["tags: a # why", "tags:", "tags:\n  - a # why\n  - b", "id: a"]))
def test_so_is_a_value_that_is_set_over_any_old_form(value, old):
    before = parsed(f"---\n{old}\ndate: 2026-10-01\n---\n")
    source = before.document.text.apply(field_edits(before, "tags", value)).source
    assert upstream_fields(source)["tags"] == value
    assert parsed(source).fields["tags"].value == value
    assert parsed(source).get("date") == "2026-10-01"
