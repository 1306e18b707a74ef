"""A value that follows a word such as `token` or `密码` on its line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...locale import later
from ..patterns import regex
from .hits import Hit, occurrences
from .randomness import could_be_hash, is_chosen_token, is_random_password, is_random_token, is_weak_password

PASSWORD_WORDS = (
    "pass(?:words?|wort|wd|phrase)|密[码碼]|口令|パスワード|暗証番号|비밀번호|비번|패스워드|암호|senha|contrase[ñÑn]a|"
    "kennwort|mot de passe|[Пп]ароль|mật khẩu"
)
TOKEN_WORDS = (
    "token|secreto?|segredo|credencia(?:les|l|is)|credentials?|[密秘私金][钥鑰]|令牌|[凭憑][证證据據]|"
    "トークン|シークレット|秘密鍵|認証情報|토큰|시크릿|인증키|[Тт]окен"
)
KEY_WORDS = "key|chave|clave|キー|키|ключ"
#: With these, a label names something that is no secret, whatever it stands under.
NAMES_AN_ID = regex(
    r"(?i)(?<![a-z])(?:ids?|uuid|commit|sha\d*|hash|digest|checksum|fingerprint|public|address|name|user(?:name)?|"
    r"account|model|version|session)(?![a-z])|(?-i:[a-z]I[dD]\b)|提交|哈希|指纹|公[钥鑰]|地址|[账帐][号户]|用户名"
)

#: Each of those words starts with one of these, which a substring search finds quickly.
_LATIN_STARTS = (
    *(b"pass", b"pw", b"token", b"secret", b"key", b"creden", b"bearer", b"basic ", b"senha", b"contrase"),
    *(b"chave", b"clave", b"segredo", b"kennwort", b"mot de p", b"m?t kh?u"),
)
_OTHER_STARTS = (
    *(
        "密",
        "令",
        "秘",
        "私",
        "口令",
        "金鑰",
        "凭",
        "憑",
        "パス",
        "暗証",
        "トーク",
        "シーク",
        "認証情",
        "キー",
    ),
    *(
        "비밀",
        "비번",
        "패스",
        "암호",
        "토큰",
        "시크",
        "인증키",
        "키",
        "Парол",
        "парол",
        "Токен",
        "токен",
        "ключ",
    ),
)
_LABEL = regex(
    rf"""(?:(?P<password>{PASSWORD_WORDS.replace(" ", "[ ]")}|(?-i:PIN)(?:[ ]?(?:code|[码碼]))?)
        |(?P<short>pass|pwd?)|(?P<scheme>bearer|basic)|(?P<key>{KEY_WORDS})|{TOKEN_WORDS})
    (?P<of>[ ](?:secreta|privada|(?:for|of|d[aeou]|del|para|für)[ ][^\n:：=|,.;`*]{{1,24}}?)
        (?=[ *]*[:：=]|[ ](?:é|es|is)[ ]))?+
    (?:[*`]{{0,2}}[ ]?[(（](?!`[!-~]{{8,28}}`)[^()（）\n]{{1,30}}[)）])?+ [*_`"'”’」』】\]]{{0,4}}+
    (?:[ \t\u3000]{{0,40}}+(?P<sign>:=|=>|[:：=＝|→]|(?:is|es)\b:?|[é是为為は는은][:：]?))?+
    (?:[ ]?\((?=`))?+ [ \t\u3000*`"'“‘「『【]{{0,40}}+ (?<![_a-z])(?=[!-~]{{4}})""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
TOKEN_VALUE = regex(r"[A-Za-z0-9_+/.~-]+=*")
PASSWORD_VALUE = regex(r"[!#-&(-_a-~]+")
_NEXT_FIELD = regex(r"[;&][A-Za-z_]{3,30}=")
_ENDS_CLAUSE = regex(r"""(?m)[`"'”」』，。；、）,;)]|\*\*|\.?[ \t]*(?:$|[|(（/]|です|입니다)|\. """)
LONGEST_JUDGED = 200
_PRIVATE_KEY_NAME = regex(
    r"(?i:api|access|secret|private|auth|app|client|master|admin|signing|encryption|license|アクセス|액세스)"
    r"[ _-]?$|[A-Z]_$"
)
_PRIVATE_KEY_OF = regex(r"(?i)api|acc?ess?o|secreta|privada")
_ENDS_IN_WORD = regex("[A-Za-z]$")
_NOT_PRIVATE = regex(
    r"(?i)(?:pub|public|publishable|site|host|ssh|gpg|pgp|cache|primary|foreign|idempotency|object|"
    r"page|next|continuation|by|pala[bv]ras?|gpio)[ _-]?$"
)


def keyword_places(source: str, latin: bytes) -> list[int]:
    # For bytes, `find` is twice as quick as `in`.
    places = [at for word in _LATIN_STARTS if latin.find(word) >= 0 for at in occurrences(latin, word)]
    places += occurrences(source, "PIN")
    if not source.isascii():
        places += (at for word in _OTHER_STARTS if word[0] in source for at in occurrences(source, word))
    return sorted(places)


def labelled(source: str, places: Sequence[int]) -> Iterator[Hit]:
    done = 0
    for at in places:
        if at >= done and (label := _LABEL.match(source, at)) and (hit := _value_after(label)):
            done = hit.end
            yield hit


def _value_after(label: re.Match[str]) -> Hit | None:
    source, start = label.string, label.end()
    before = source[max(0, label.start() - 16) : label.start()]
    is_password = bool(label["password"] or label["short"]) or label["key"] in ("clave", "Clave")
    pattern = PASSWORD_VALUE if is_password else TOKEN_VALUE
    value = pattern.match(source, start, start + LONGEST_JUDGED)
    judged = trimmed(value[0]) if value else ""
    if _NOT_PRIVATE.search(before) or (NAMES_AN_ID.search(label["of"] or "") and could_be_hash(judged)):
        return None
    if is_password:
        return (
            Hit(start, start + len(judged), later("password"))
            if _is_password(label, before, judged)
            else None
        )
    if not _is_token(label, before, judged):
        return None
    whole = pattern.match(source, start)
    return Hit(start, start + len(trimmed(whole[0]) if whole else judged), later("key or token"))


def _is_password(label: re.Match[str], before: str, value: str) -> bool:
    """The less the label says, the more the value must look like nothing else."""
    is_stated = label["sign"] not in (None, "|", "→")
    if label["short"] and label["short"].lower() == "pass" and not (is_stated and before.endswith("_")):
        return not could_be_hash(value) and is_random_token(value)
    if is_stated and label["password"] and _ENDS_CLAUSE.match(label.string, label.end() + len(value)):
        return is_random_password(value) or is_weak_password(value)
    return (is_stated or _is_whole_cell(label) or not could_be_hash(value)) and is_random_password(value)


def _is_token(label: re.Match[str], before: str, value: str) -> bool:
    is_stated = label["sign"] not in (None, "|", "→") or _is_whole_cell(label)
    if label["scheme"]:
        is_stated = label["scheme"].lower() == "bearer"
    elif label["key"]:
        is_private = bool(_PRIVATE_KEY_NAME.search(before) or _PRIVATE_KEY_OF.search(label["of"] or ""))
        if label["key"].islower() and _ENDS_IN_WORD.search(before) and not is_private:
            return False
        is_stated = is_stated and is_private
    if is_stated and label[0].lower().startswith("token") and is_chosen_token(value):
        return True
    is_address = value.startswith("0x") and len(value) == 42
    return not is_address and (is_stated or not could_be_hash(value)) and is_random_token(value)


def _is_whole_cell(label: re.Match[str]) -> bool:
    """As in `| Gateway Token |`. A longer cell is a sentence, and the next one may be its commit."""
    _, bar, words = label.string[max(0, label.start() - 40) : label.start()].rpartition("|")
    is_name = len(words.split()) <= 2 and not re.search(r"(?i)\n|\b(?:the|an?|fix\w*|add\w*)\b|修|增", words)
    return label["sign"] == "|" and bool(bar) and is_name


def trimmed(value: str) -> str:
    """Without the sentence's own punctuation and emphasis, or the next field of a connection string."""
    return _NEXT_FIELD.split(value, maxsplit=1)[0].rstrip(".,;:)|").removesuffix("**")
