from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from memo_lsp.answers.navigation.cards import Card

PIECES = [*"\\`*_[]()<>&#!~-+=.|: a记1", "```", "~~~", "<img src=x>", "&amp;", "[a](command:b)", "1. "]
lines = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map(lambda parts: "".join(parts).strip())


@given(lines.filter(bool), lines.filter(bool), lines.filter(bool))
@example("max_retries", "![x](https://example.org/a.png)", "```")
def test_memory_in_a_hover_renders_as_the_text_it_is(title, fact, excerpt):
    tokens = MarkdownIt().enable("strikethrough").parse(Card(title, [fact], [excerpt]).markdown())
    heading, item = (token.children for token in tokens if token.type == "inline")
    assert [part.content for part in heading if part.content] == [title]
    assert [(part.type, part.content) for part in item] == [("text", fact)]
    assert (tokens[-1].type, tokens[-1].content) == ("fence", f"{excerpt}\n")


def test_ordinary_words_get_no_backslash_since_some_editors_show_it():
    assert "\\" not in Card("max_retries", ["db-port (in force, 2026-10-20): see §3.2, ~5 min."]).markdown()
