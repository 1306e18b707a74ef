import tomllib

import pytest

from memo_lsp.agents.setup.dsh_patch import HOOK_BRIDGE, load_patch
from tests.agents.support import cli, files_under

OLD_PLUGINS = """\
# my profile
- id: ofttold-memory
  name: dsh-ofttold-memory
  config:
    anchorCap: 5
    summaryFrom: 18:00
    diaryCadence: off
    maxChars: many
    detourStaleDays: 21
    header: !!js process.env.HEADER
    sections: [Oft-told, {heading: 规矩, maxChars: 200}]
- insert:
    - id: memo
      name: dsh-memo
      config: {tokenChars: 2.5}
    - id: delta
      name: dsh-memory-delta
      config: {maxBytes: 2048, dueWithin: 3}
# the end
"""


@pytest.fixture
def patch(isolated):
    path = isolated / ".dsh/profiles/web/cordis.patch.yml"
    path.parent.mkdir(parents=True)
    return path


def our_rows(patch):
    return load_patch(patch.read_text("utf-8"))[-1]["insert"]


@pytest.mark.parametrize(
    "text", ["# a new profile\n[]\n", OLD_PLUGINS, "---\n  - id: a\n    note: |\n      text\n"]
)
def test_the_patch_keeps_its_own_text(harbor, patch, text):
    patch.write_bytes(text.encode())
    assert cli(harbor, "setup", "dsh").exit_code == 0
    assert patch.read_text("utf-8").startswith(text.removesuffix("[]\n"))
    assert our_rows(patch)[0]["config"]["args"][-2:] == ["mcp", "--any-project"]
    cli(harbor, "setup", "dsh", "--remove")
    assert patch.read_text("utf-8") == text


def test_the_hooks_stay_off_until_the_bridge_is_installed(harbor, patch):
    assert f"dsh plugin --profile web add {HOOK_BRIDGE}" in cli(harbor, "setup", "dsh").output
    assert our_rows(patch)[1]["disabled"] is True
    patch.write_text(
        patch.read_text().replace("      transport:", "      cwd: !!js process.cwd()\n      transport:")
    )
    patch.write_text(patch.read_text() + "# theirs\n- id: later\n")
    (patch.parent / "node_modules" / HOOK_BRIDGE).mkdir(parents=True)
    assert "dsh plugin" not in cli(harbor, "setup", "dsh").output
    assert "disabled" not in our_rows(patch)[1]
    assert patch.read_text().startswith("# theirs\n- id: later\n") and "cwd: !!js" in patch.read_text()


def test_the_old_plugins_settings_are_imported(harbor, isolated, patch):
    patch.write_bytes(OLD_PLUGINS.encode())
    config = isolated / "memo-lsp/config.toml"
    config.parent.mkdir()
    config.write_text("# mine\n[store]\ndueWithin = 7\n")
    said = cli(harbor, "setup", "dsh").output
    assert config.read_text("utf-8").startswith("# mine\n[store]\ndueWithin = 7\n")
    assert tomllib.loads(config.read_text("utf-8")) == {
        "store": {"dueWithin": 7, "maxBytes": 2048},
        "notebook": {
            "anchorCap": 5,
            "summaryFrom": "18:00",
            "diaryCadence": "off",
            "sections": ["Oft-told", {"heading": "规矩", "maxChars": 200}],
        },
        "handbook": {"tokenChars": 2.5},
    }
    for told in (
        "maxChars, which is not valid",
        "detourStaleDays",
        "header, which is a script",
        "your own store.dueWithin",
    ):
        assert told in said
    advice = said.split(" with:\n")[1].split("\n\n")[0]
    off = [row["id"] for row in load_patch(patch.read_text("utf-8") + advice) if row.get("disabled")]
    assert off == ["ofttold-memory", "memo", "delta"]


def test_a_plugin_that_is_off_needs_no_turning_off(harbor, patch):
    (patch.parent / "package.json").write_text(
        '{"dependencies": {"dsh-memo": "1", "dsh-ofttold-memory": "1"}}'
    )
    patch.write_text("- id: memo\n  disabled: true\n")
    said = cli(harbor, "setup", "dsh").output
    assert "- id: ofttold-memory" in said and "- id: memo\n" not in said


@pytest.mark.parametrize(
    ("text", "cause"), [("- a: [", "line 1"), ("a: 1\n", "YAML list"), ("[{id: a}]", "brackets")]
)
def test_a_patch_it_cannot_use_stops_everything(harbor, isolated, patch, text, cause):
    patch.write_text(text)
    before = files_under(isolated)
    assert cause in cli(harbor, "setup", "dsh").stderr
    assert files_under(isolated) == before


def test_there_is_nothing_to_share(harbor):
    assert "nothing to share" in cli(harbor, "setup", "dsh", "--shared").stderr
