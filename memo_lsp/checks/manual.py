"""Each check's page, made from its own documentation."""

from __future__ import annotations

from .rules import RULES


def codes() -> list[str]:
    return sorted({rule.code for rule in RULES})


def summary(code: str) -> str:
    return " ".join(next(rule for rule in RULES if rule.code == code).documentation.split("\n\n")[0].split())


def page(code: str) -> str:
    rules = [rule for rule in RULES if rule.code == code]
    return "\n\n".join(
        [
            f"# {code}",
            *(rule.documentation for rule in rules),
            f"Severity: {' or '.join(dict.fromkeys(rule.severity for rule in rules))}. To silence it, add "
            f"`<!-- memo-ignore {code} -->` to the line, or list it in the `checks.ignore` setting.\n",
        ]
    )
