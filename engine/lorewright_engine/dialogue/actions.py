"""The actions of the player and the reports of the game, which are plain JSON."""

from typing import Any

from lorewright_engine import shapes
from lorewright_engine.face import Json

_FIELDS: shapes.Fields = {
    "Advance": ({}, {}),
    "Choose": ({"index": int}, {}),
    "Answer": ({"holds": bool}, {}),
    "Skip": ({}, {}),
    "Launch": ({"stage": str}, {}),
    "Talk": ({"partner": str}, {}),
    "Open": ({"dialogue": str}, {"entry": str}),
    "NewGamePlus": ({}, {}),
    "Report": (
        {},
        {
            "gold": int,
            "items": dict[str, int],
            "party": list[str],
            "reserve": list[str],
            "experience": dict[str, int],
            "durability": int,
            "canBrew": bool,
            "flags": dict[str, bool],
            "unattended": bool,
        },
    ),
    "Place": ({"unit": str, "x": int, "y": int}, {"width": int, "height": int, "team": str}),
    "Fall": ({"unit": str}, {}),
    "Heal": ({"hero": str, "target": str}, {}),
    "Pincer": ({"units": list[str]}, {}),
    "TalkCommand": ({"hero": str, "target": str}, {}),
    "EndBattle": ({"won": bool}, {}),
}


def checked(action: Any) -> Json:
    return shapes.checked(action, _FIELDS)
