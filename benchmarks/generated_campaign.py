"""A seeded campaign with no faults, in which flags cross between dialogues in many ways."""

import json
from pathlib import Path
from random import Random
from typing import Any

Json = dict[str, Any]

NODES = 20
_DIALOGUES_A_THEME = 10
_WORDS = [
    "lamp",
    "rope",
    "winch",
    "reed",
    "brass",
    "orb",
    "ground",
    "dusk",
    "crew",
    "spring",
    "heron",
    "coin",
    "line",
    "step",
    "town",
]


def write_campaign(root: Path, dialogues: int = 500, flags: int = 300, seed: int = 1) -> None:
    """Each dialogue has 20 nodes. One in five is a camp talk, and one in ten a beat that waits."""
    maker = _Maker(Random(seed), dialogues, flags)
    (root / "dialogues").mkdir(parents=True)
    (root / "lorewright.yaml").write_text("version: 1\npacks: [dialogue]\n")
    themes = [
        {"id": f"theme-{n}", "stages": [{"id": f"stage-{n}-{m}"} for m in range(3)]}
        for n in range(-(-dialogues // _DIALOGUES_A_THEME))
    ]
    (root / "themes.yaml").write_text(_lines(themes, "- "))
    (root / "items.yaml").write_text("- id: pie\n")
    (root / "classes.yaml").write_text(_lines([{"id": f"hero-{n}"} for n in range(8)], "- "))
    (root / "npcs.yaml").write_text(_lines([{"id": f"npc-{n}"} for n in range(5)], "- "))
    for number in range(dialogues):
        write_dialogue(root, maker.dialogue(number))


def plant_faults(root: Path, dialogues: int = 500) -> dict[str, str]:
    """Adds faults that only the whole campaign can show. Gives each rule with its record."""
    early, late = 2, dialogues - 8
    for number, nodes in (
        (early, [_fork("a", _choice(None, do=[_set("left")]), _choice(None, do=[_set("right")]))]),
        (late // 2, [_fork("a", _choice(None, [_is("left")], [_set("far")]), _choice(None))]),
        (
            late,
            [
                _fork("a", _choice("b", [_is("far"), _is("right")]), _choice("b")),
                _fork("b", _choice(None, [_is("far")]), _choice(None, [_is("right")])),
            ],
        ),
    ):
        trigger = {"kind": "ThemeStart", "id": f"theme-{number // _DIALOGUES_A_THEME}"}
        write_dialogue(root, {"id": f"d{number:04}-planted", "trigger": trigger, "nodes": nodes})
    return dict.fromkeys(("unreachable-choice", "soft-lock"), f"dialogue:d{late:04}-planted")


def write_dialogue(root: Path, dialogue: Json) -> None:
    head = "".join(
        f"{name}: {_flow(value)}\n" for name, value in dialogue.items() if name != "nodes"
    )
    text = f"{head}nodes:\n{_lines(dialogue['nodes'], '  - ')}"
    (root / "dialogues" / f"{dialogue['id']}.yaml").write_text(text)


class _Maker:
    def __init__(self, chance: Random, dialogues: int, flags: int) -> None:
        self._chance = chance
        self._dialogues = dialogues
        self._flags = flags
        # One playthrough can set all of these, so any of them may be asked for together.
        self._earned: list[str] = []
        # Set by talks and later beats of this theme, and so not to be had before the next.
        self._pending: list[str] = []
        self._pairs: list[tuple[str, str]] = []
        self._made = 0

    def dialogue(self, number: int) -> Json:
        theme, place = divmod(number, _DIALOGUES_A_THEME)
        if place == 0:
            self._earned, self._pending = self._earned + self._pending, []
        made: Json = {
            "id": f"d{number:04}",
            "trigger": {"kind": "ThemeStart", "id": f"theme-{theme}"},
        }
        if place in (3, 6):
            made["trigger"] = {"kind": "StageCleared", "id": f"stage-{theme}-{place // 6}"}
        if place in (4, 9):
            partner = self._chance.choice(["party", f"hero-{theme % 8}"])
            made |= {"trigger": {"kind": "Talk", "id": partner}, "once": True}
        if place in (4, 8, 9):
            made["conditions"] = self._gate(1)
        made["speakers"] = [{"id": "a", "name": "A", "portrait": None}]
        return made | {"nodes": self._nodes(number, place)}

    def _nodes(self, number: int, place: int) -> list[Json]:
        chance = self._chance
        earned = self._earned[-1:]
        # The earlier beats are sure to have set one flag of each pair, and nothing here says so.
        pair = chance.choice(self._pairs) if self._pairs and place in (1, 5, 7) else None
        forks = {
            2: [_choice("n3"), _choice("n4", self._gate(2))],
            5: [_choice("n6"), _choice("n7", [_is(flag) for flag in earned])],
            9: [_choice("n10"), _choice("n11", self._gate(1, unset=place not in (4, 8, 9)))],
            12: [_choice("n13"), _choice("n14")],
            15: [_choice("n16"), _choice("n17", [{"kind": "GoldAtLeast", "amount": 5}], _PURCHASE)],
            18: [_choice("n19"), _choice("n15" if number % 7 == 0 else None)],
        }
        if pair:
            forks[12] = [_choice("n13", [_is(pair[0])]), _choice("n14", [_is(pair[1])])]
        nodes: list[Json] = [
            {"id": f"n{n}", "speaker": "a", "text": self._text()} for n in range(NODES)
        ]
        nodes = [
            node | ({"choices": forks[n]} if n in forks else {"next": _after(n, forks)})
            for n, node in enumerate(nodes)
        ]
        self._add_flags(number, nodes, place, may_pair=place in (0, 2))
        return nodes

    def _add_flags(self, number: int, nodes: list[Json], place: int, may_pair: bool) -> None:
        due = min(self._flags, self._flags * (number + 1) // (self._dialogues - 5)) - self._made
        if may_pair and due > 0 and self._made + 2 <= self._flags and self._chance.random() < 0.3:
            self._pairs.append(pair := (f"flag-{self._made}", f"flag-{self._made + 1}"))
            for choice, flag in zip(nodes[12]["choices"], pair, strict=True):
                choice["effects"] = [_set(flag)]
            nodes[18]["choices"] += [_choice(None, [_is(flag)]) for flag in pair]
            self._made += 2
        elif due > 0:
            # Each needs the one before, so the last lies at the end of a long chain.
            (self._earned if place < 3 else self._pending).append(flag := f"flag-{self._made}")
            nodes[7]["effects"] = [_set(flag)]
            nodes[18]["choices"].append(_choice(None, [_is(flag)]))
            self._made += 1
        if number % _DIALOGUES_A_THEME == 0 and number < 5 * _DIALOGUES_A_THEME:
            nodes[0]["effects"] = [{"kind": "JoinNpc", "id": f"npc-{number // _DIALOGUES_A_THEME}"}]

    def _gate(self, most: int, unset: bool = False) -> list[Json]:
        """With `unset`, it asks for an early flag and the lack of a late one."""
        flags = self._chance.sample(self._earned, min(most + unset, len(self._earned)))
        flags.sort(key=self._earned.index)
        return [_is(flag, not (unset and flag == flags[-1] != flags[0])) for flag in flags]

    def _text(self) -> str:
        return " ".join(self._chance.choices(_WORDS, k=10)).capitalize() + "."


_PURCHASE: list[Json] = [{"kind": "GrantGold", "amount": -5}, {"kind": "GrantItem", "id": "pie"}]


def _after(index: int, forks: dict[int, list[Json]]) -> str | None:
    """A fork's first arm steps over its second."""
    target = index + 1 + (index - 1 in forks and index < NODES - 1)
    return f"n{target}" if target < NODES else None


def _is(flag: str, is_set: bool = True) -> Json:
    return {"kind": "FlagSet" if is_set else "FlagNotSet", "id": flag}


def _set(flag: str) -> Json:
    return {"kind": "SetFlag", "id": flag}


def _choice(
    target: str | None, when: list[Json] | None = None, do: list[Json] | None = None
) -> Json:
    fields = {"label": f"Go to {target}.", "conditions": when, "effects": do, "next": target}
    return {name: value for name, value in fields.items() if value}


def _fork(name: str, *choices: Json) -> Json:
    return {"id": name, "text": "Which way?", "choices": list(choices)}


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_flow(child)}" for name, child in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return json.dumps(value) if not isinstance(value, str) or "?" in value else value


def _lines(values: list[Json], prefix: str) -> str:
    return "".join(f"{prefix}{_flow(each)}\n" for each in values)
