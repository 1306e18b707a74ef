from pathlib import Path

import pytest

from memo_lsp.search.language import rarity
from memo_lsp.search.language.rarity import TABLE, rarities, words_in
from memo_lsp.search.language.terms import analyse


def rarity_in(text, word):
    return rarities(analyse(text).split())[analyse(word).strip()]


@pytest.mark.parametrize(
    ("text", "common", "rare"),
    [
        ("you should vacuum the ledger", "you", "ledger"),
        ("você não pode apagar o carimbo", "não", "carimbo"),
        ("ich habe die Schleuse nicht gesehen", "nicht", "Schleuse"),
        ("это не наш паром", "это", "паром"),
        ("我们 的 码头", "我們", "码头"),
    ],
)
def test_everyday_words_are_told_from_rare_ones_in_any_language(text, common, rare):
    assert rarity_in(text, common) < 0.1 and rarity_in(text, rare) > 0.5


def test_a_word_is_judged_in_the_language_around_it():
    assert rarity_in("why is the pod not ready", "pod") > rarity_in("nie ma go pod stołem", "pod") + 0.4


@pytest.mark.parametrize(
    ("run", "words"),
    [
        ("我们明天检查数据库", "我们 明天 检查 数据库"),
        ("ファイルを保存する", "ファイル を 保存 する"),
        ("학교에서", "학교 에서"),
        ("", ""),
    ],
)
def test_an_unspaced_run_is_cut_into_words(run, words):
    assert words_in(run) == words.split()


def test_the_table_is_in_order_and_every_term_is_found():
    lines = Path(TABLE).read_bytes().splitlines()
    assert lines == sorted(lines)
    for term, *languages in (line.decode().split() for line in lines):
        assert len(rarity._frequencies(term)) == len(languages), term
    assert rarities(["", "\U0010ffff"]) == {"": 1, "\U0010ffff": 1}
