"""The actions of the player and the reports of the game, which are plain JSON."""

from typing import Any

from lorewright_engine.dialogue.shapes import fits
from lorewright_engine.face import IllegalActionError, Json

# For each kind, its required fields and then its optional ones.
_FIELDS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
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
    kind = action.get("kind") if isinstance(action, dict) else None
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise IllegalActionError(f"an action's kind is one of {', '.join(_FIELDS)}")
    required, optional = _FIELDS[kind]
    for name in required.keys() - action.keys():
        raise IllegalActionError(f"{kind} needs {name!r}")
    for name, value in action.items():
        shape = str if name == "kind" else required.get(name) or optional.get(name)
        if shape is None:
            raise IllegalActionError(f"{kind} has no field {name!r}")
        if not fits(value, shape):
            raise IllegalActionError(f"{name} cannot be {value!r}")
    return dict(action)
