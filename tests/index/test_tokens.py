from hypothesis import given, settings
from hypothesis import strategies as st

from memo_lsp.index.tokens import count_tokens


def test_chinese_costs_far_more_a_character_than_english():
    chinese = "开发库的端口已经被报表服务占用了，所以改用另一个。"
    english = "The reporting service had taken the port, so the database uses another one."
    assert 0.7 < count_tokens(chinese) / len(chinese) < 1.1
    assert 0.18 < count_tokens(english) / len(english) < 0.3


def test_only_the_empty_text_is_free():
    assert count_tokens("") == 0
    assert all(count_tokens(character) > 0 for character in "a A1.\né端か한😀\ud800")


@settings(derandomize=True)
@given(st.text(), st.text())
def test_parts_add_up_but_for_rounding(first, second):
    assert count_tokens(first) + count_tokens(second) - count_tokens(first + second) in (0, 1)
