"""A seeded project for benchmarks: spells whose effects are a 19-way recursive union."""

import json
import random
from pathlib import Path
from typing import Any

RECORDS_PER_FILE = 10

_NUMBER = {"type": "integer", "minimum": 0}
_EFFECT = {"$ref": "#/$defs/effect"}
_SPELL = {"type": "string", "x-ref": "spell"}
_AMOUNT_KINDS = ("Burn", "Chill", "Mend", "Ward", "Drain", "Push", "Pull", "Stun", "Haste", "Hex")
_BRANCHES: dict[str, dict[str, Any]] = {
    **{kind: {"amount": _NUMBER} for kind in _AMOUNT_KINDS},
    "Idle": {},
    "Mark": {"tag": {"enum": ["wet", "lit", "bound"]}, "turns": _NUMBER},
    **{kind: {"spell": _SPELL} for kind in ("Teach", "Echo", "Forget")},
    **{kind: {"steps": {"type": "array", "items": _EFFECT}} for kind in ("Each", "Pick")},
    **{kind: {"min": _NUMBER, "then": _EFFECT} for kind in ("IfMana", "IfHealth")},
}
_PROJECT = """\
version: 1
kinds:
  spell: {files: spells/*.yaml, schema: spell.schema.json, id: id}
"""
_RULES = """\
rules:
  same-name: {kind: spell, select: $.name, unique: true, message: two spells share a name}
  too-dear: {kind: spell, select: $.cost, schema: {maximum: 20}, message: it costs too much}
"""


def _closed(fields: dict[str, Any]) -> dict[str, Any]:
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"required": list(fields), "properties": fields}


def schema() -> dict[str, Any]:
    text = {"type": "string"}
    union = [_closed({"kind": {"const": kind}, **fields}) for kind, fields in _BRANCHES.items()]
    fields = {"id": text, "name": text, "cost": _NUMBER, "instant": {"type": "boolean"}}
    fields |= {"tags": {"type": "array", "items": text}, "upgradesTo": _SPELL}
    fields |= {"onCast": _EFFECT, "onHit": _EFFECT, "onExpire": _EFFECT}
    return _closed(fields) | {"$defs": {"effect": {"oneOf": union}}}


class _Writer:
    def __init__(self, records: int, seed: int) -> None:
        self._records = records
        self._random = random.Random(seed)

    def _reference(self) -> str:
        return f"spell-{self._random.randrange(self._records)}"

    def _effect(self, indent: str, depth: int) -> list[str]:
        pick = self._random
        flat = [k for k, fields in _BRANCHES.items() if not fields.keys() & {"steps", "then"}]
        kind = pick.choice(flat if depth >= 3 else list(_BRANCHES))
        lines = [f"{indent}kind: {kind}"]
        for field in _BRANCHES[kind]:
            if field == "steps":
                lines.append(f"{indent}steps:")
                for _ in range(pick.randint(2, 3)):
                    first, *rest = self._effect(indent + "    ", depth + 1)
                    lines += [f"{indent}  - {first.lstrip()}", *rest]
            elif field == "then":
                lines += [f"{indent}then:", *self._effect(indent + "  ", depth + 1)]
            else:
                values = {"spell": self._reference(), "tag": pick.choice(["wet", "lit", "bound"])}
                lines.append(f"{indent}{field}: {values.get(field, pick.randrange(10))}")
        return lines

    def record(self, number: int) -> list[str]:
        lines = [f"- id: spell-{number}", f"  name: Spell number {number}"]
        lines += [f"  cost: {self._random.randrange(10)}", "  instant: false"]
        lines += ["  tags: [arcane, common]", f"  upgradesTo: {self._reference()}"]
        for hook in ("onCast", "onHit", "onExpire"):
            lines += [f"  {hook}:", *self._effect("    ", 0)]
        return lines


def write_project(root: Path, files: int, seed: int = 1, with_rules: bool = False) -> None:
    writer = _Writer(files * RECORDS_PER_FILE, seed)
    (root / "spells").mkdir(parents=True)
    (root / "lorewright.yaml").write_text(_PROJECT + _RULES * with_rules, encoding="utf-8")
    (root / "spell.schema.json").write_text(json.dumps(schema()), encoding="utf-8")
    for index in range(files):
        numbers = range(index * RECORDS_PER_FILE, (index + 1) * RECORDS_PER_FILE)
        text = "".join(f"{line}\n" for number in numbers for line in writer.record(number))
        (root / "spells" / f"{index:05}.yaml").write_text(text, encoding="utf-8")
