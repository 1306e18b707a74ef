import pytest

from tests.support import entry
from tests.topics import marked, write_daily, write_topics


@pytest.fixture
def code(project):
    project.write("src/fares/rates.py", "")
    project.write("文档/说明.txt", "")
    return project


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Fares are in `src/fares/table.py`.", "src/fares/table.py"),
        ("See `./src/app.py:12-30`", "./src/app.py"),
        ("See `src\\fares\\table.py::load`", "src\\fares\\table.py"),
        ("配置在`文档/配置.txt`。", "文档/配置.txt"),
    ],
)
def test_a_file_that_is_gone_from_its_folder_is_marked(code, text, mark):
    write_topics(code, notes=text)
    assert marked(code, "stale-path") == [mark]


@pytest.mark.parametrize(
    "text",
    [
        "`src/fares/rates.py` `src/fares/rates.py:3` `src/fares/` `src/feature-branch`",
        "`table.py` `./table.py` `lib/table.py` `/etc/nothing.conf` `~/src/table.py` `../src/table.py`",
        "`src/*.py` `src/<name>.py` `src/{a,b}.py` `src/$NAME.py`",
        "`src/YYYY-MM-DD.md` `src/foo.py` `src/.../a.py`",
        "`python src/table.py` `https://harbor.test/src/table.py` src/table.py",
        "```\n`src/table.py`\n```",
        "We deleted `src/table.py`.",
        "`src/table.py` 已刪除",
        "- [ ] Write `src/table.py`",
    ],
)
def test_what_only_looks_like_a_stale_path(code, text):
    write_topics(code, notes=text)
    assert marked(code, "stale-path") == []


def test_diaries_and_archives_may_name_what_is_gone(code):
    write_daily(code, day="`src/a.py`")
    code.write("memory/archive/old.md", entry("old", "It is in `src/b.py`", status="superseded"))
    code.write("memory/facts/new.md", entry("new", "It is in `src/c.py`"))
    assert marked(code, "stale-path") == ["src/c.py"]


def test_the_users_own_handbook_speaks_of_other_projects(code, isolated):
    (isolated / ".dsh").mkdir()
    (isolated / ".dsh" / "MEMO.md").write_text("## Elsewhere\n`src/a.py`\n")
    assert code.call("memo/outline")["sections"]
    assert marked(code, "stale-path") == []


def test_the_finding_goes_when_the_file_comes(code):
    write_topics(code, notes="`src/a.py`")
    assert marked(code, "stale-path") == ["src/a.py"]
    code.write("src/a.py", "")
    assert marked(code, "stale-path") == []


def test_nothing_is_told_of_a_folder_that_a_link_leads_out_to(code, tmp_path):
    try:
        (code.root / "src" / "out").symlink_to(tmp_path, target_is_directory=True)
    except OSError:
        pytest.skip("this system makes no symbolic links")
    write_topics(code, notes="`src/out/a.py` `src/out/project/src/b.py`")
    assert marked(code, "stale-path") == ["src/out/project/src/b.py"]
