"""A rule's explanation, for `explain` and for the manual."""

import textwrap

from lorewright.pack import Rule

_WIDTH = 88


def rule_text(rule: Rule) -> str:
    parts = [f"{rule.name} ({_standing(rule)})"]
    parts += [textwrap.fill(each, _WIDTH, break_on_hyphens=False) for each in _paragraphs(rule)]
    for heading, passage in _passages(rule):
        parts += [heading, textwrap.indent(passage, "    ")]
    return "\n\n".join(parts)


def rule_markdown(rule: Rule) -> str:
    parts = [f"### {rule.name}", f"*{_standing(rule).capitalize()}.*", *_paragraphs(rule)]
    for heading, passage in _passages(rule):
        parts += [heading, f"```yaml\n{passage}\n```"]
    return "\n\n".join(parts)


def _standing(rule: Rule) -> str:
    return rule.severity if rule.adjustable else "always an error"


def _paragraphs(rule: Rule) -> list[str]:
    return [" ".join(each.split()) for each in rule.explanation.split("\n\n")]


def _passages(rule: Rule) -> list[tuple[str, str]]:
    if rule.example is None:
        return []
    passages = [
        (f"This fails, in `{rule.example.file}`:", rule.example.failing),
        ("This passes:", rule.example.passing),
    ]
    return [(heading, textwrap.dedent(text).strip("\n")) for heading, text in passages]
