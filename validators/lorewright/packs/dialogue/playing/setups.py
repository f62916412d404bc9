"""Reads `--set`, and the `set` command, as a report to the engine."""

from collections.abc import Collection

from lorewright.api import CommandError, Setup, choices_hint, quote, with_hint
from lorewright_engine.dialogue import Story
from lorewright_engine.dialogue.story import NPC, effects_of
from lorewright_engine.face import Json

NAMES = (
    "flags",
    "gold",
    "items",
    "party",
    "reserve",
    "npcs",
    "durability",
    "canBrew",
    "unattended",
)
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
_MOST = 10**9


def as_report(story: Story, setup: Setup) -> Json:
    """Raises CommandError. A flag's own name may stand for `flags`, as in `paid=true`."""
    report: Json = {}
    flags = _flags(story) if setup else {}
    for name, text in setup.items():
        field = name + "s" if name + "s" in NAMES else name
        listed = [each.strip() for each in text.split(",") if each.strip()]
        if field in ("gold", "durability"):
            report[field] = _number(name, text)
        elif field in ("canBrew", "unattended"):
            report[field] = _truth(name, text)
        elif field in ("party", "reserve"):
            report[field] = [_known(each, story.heroes, "hero", "heroes") for each in listed]
        elif field == "items":
            counted = report.setdefault("items", {})
            for item, count in map(_with_count, listed):
                counted[_known(item, story.items, "item", "items")] = counted.get(item, 0) + count
        elif field == "npcs":
            joined = (NPC + _known(each, story.npcs, "NPC", "NPCs") for each in listed)
            report.setdefault("flags", {}).update(dict.fromkeys(joined, True))
        elif field == "flags":
            named = (
                _known(each.removeprefix("$"), flags or [""], "flag", "flags") for each in listed
            )
            report.setdefault("flags", {}).update(dict.fromkeys(named, True))
        elif (flag := name.removeprefix("$")) in flags:
            report.setdefault("flags", {})[flag] = _truth(name, text)
        else:
            hint = choices_hint(name, [*NAMES, *flags], "settings") or choices_hint(
                name, NAMES, "settings"
            )
            raise CommandError(f"there is no setting or flag {quote(name)}: {hint}")
    return report


def _flags(story: Story) -> dict[str, None]:
    found = dict.fromkeys([*sorted(story.game_flags), *(NPC + name for name in story.npcs)])
    for dialogue in story.dialogues.values():
        arms = (a for n in dialogue["nodes"] for a in n.get("choices") or n.get("branches") or ())
        parts = [each for holder in (dialogue, *arms) for each in holder["conditions"]]
        for part in (*parts, *(effect for _, effect in effects_of(dialogue))):
            if "Flag" in part["kind"] or "Npc" in part["kind"]:
                found[NPC * ("Npc" in part["kind"]) + part["id"]] = None
    return found


def _known(name: str, names: Collection[str], noun: str, nouns: str) -> str:
    if names and name not in names:
        hint = choices_hint(name, filter(None, names), nouns)
        raise CommandError(with_hint(f"there is no {noun} {quote(name)}", hint))
    return name


def _with_count(text: str) -> tuple[str, int]:
    name, _, count = text.rpartition(":")
    return (name, _number(name, count)) if name and count.isdigit() else (text, 1)


def _number(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 10 and int(text) <= _MOST):
        raise CommandError(
            f"{quote(name)} is a whole number from 0 to {_MOST:,}, not {quote(text)}"
        )
    return int(text)


def _truth(name: str, text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise CommandError(f"{quote(name)} is `true` or `false`, not {quote(text)}")
    return _TRUTHS[text.lower()]
