"""Writes the manual's reference pages from the rules and the schemas. `--check` only compares."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lorewright.core_rules import CORE_RULES
from lorewright.pack import builtin_schemas
from lorewright.project.installed import all_packs
from lorewright.report.rule_pages import rule_markdown

DOCS = Path(__file__).resolve().parent
NOTICE = "<!-- Written by `make docs`. Edit the source, not this page. -->"
Schema = dict[str, Any]


def rules_page() -> Iterator[str]:
    yield "# Rules"
    yield (
        "`lorewright explain RULE` prints the same text. A pack's examples are passages of the"
        " project that `lorewright init --template PACK` makes."
    )
    groups = [
        ("Every project", CORE_RULES),
        *((f"The {p.name} pack", p.rules) for p in all_packs()),
    ]
    for title, rules in groups:
        yield f"## {title}"
        yield ", ".join(f"[{rule.name}](#{rule.name})" for rule in rules)
        yield from map(rule_markdown, rules)


def fields_page() -> Iterator[str]:
    yield "# Fields"
    yield "The project file, witnesses, and each pack's records. Bold fields are required."
    folders = [("The core", builtin_schemas("core"))]
    folders += [(f"The {pack.name} pack", pack.schemas) for pack in all_packs()]
    for title, folder in folders:
        yield f"## {title}"
        for path in sorted(folder.glob("*.json")):
            yield from _tables(json.loads(path.read_bytes()))


def _tables(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict) and isinstance(schema.get("title"), str):
        title = schema["title"].removeprefix("a ").removeprefix("an ").removeprefix("the ")
        yield f"### {title[0].upper()}{title[1:]}"
        yield schema["description"]
        rows = [
            _row(name, field, name in schema.get("required", ()))
            for name, field in schema.get("properties", {}).items()
            if name != "kind" or field.get("const") != schema["title"]
        ]
        if rows:
            yield "\n".join(["| Field | Meaning |", "|---|---|", *rows])
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from _tables(part)


def _row(name: str, field: Schema, is_required: bool) -> str:
    meaning = field["description"]
    if options := field.get("enum", [field["const"]] if "const" in field else None):
        meaning += " Values: " + ", ".join(f"`{option}`" for option in options) + "."
    if field.get("default", []) != []:
        meaning += f" Default: `{json.dumps(field['default']).strip(chr(34))}`."
    return f"| {'**' * is_required}`{name}`{'**' * is_required} | {meaning} |"


def main() -> None:
    for name, parts in (("rules.md", rules_page()), ("fields.md", fields_page())):
        text = "\n\n".join([NOTICE, *parts]) + "\n"
        if "--check" not in sys.argv:
            (DOCS / name).write_text(text, encoding="utf-8", newline="\n")
        elif (DOCS / name).read_text(encoding="utf-8") != text:
            sys.exit(f"docs/{name} is out of date: run `make docs`")


if __name__ == "__main__":
    main()
