"""What the player can do, and its JSON form."""

from typing import Any, NamedTuple

from lorewright_engine.face import IllegalActionError, Json, camel_case

PLAY, DISCARD, END, BOON = "PlayCard", "DiscardHazard", "EndTurn", "ChooseBoon"
PICKS = ("return_ids", "destroy_ids", "thaw_ids", "recall_ids")


class Action(NamedTuple):
    kind: str
    card_id: int | None = None
    target_id: int | None = None
    choice: int | None = None
    discard_id: int | None = None
    return_ids: tuple[int, ...] = ()
    destroy_ids: tuple[int, ...] = ()
    thaw_ids: tuple[int, ...] = ()
    recall_ids: tuple[int, ...] = ()
    template_id: str | None = None


END_TURN = Action(END)
JSON_NAMES = {name: camel_case(name) for name in Action._fields}
_FIELDS = {
    PLAY: ("card_id", "target_id", "choice", "discard_id", *PICKS),
    DISCARD: ("card_id",),
    END: (),
    BOON: ("template_id",),
}


def as_json(action: Action) -> Json:
    return {
        JSON_NAMES[name]: list(value) if isinstance(value, tuple) else value
        for name, value in zip(Action._fields, action, strict=True)
        if value is not None and value != ()
    }


def from_json(written: Any) -> Action:
    kind = written.get("kind") if isinstance(written, dict) else None
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise IllegalActionError(f"an action's kind is one of {', '.join(_FIELDS)}")
    names = {JSON_NAMES[name]: name for name in _FIELDS[kind]}
    fields: dict[str, Any] = {}
    for key, value in written.items():
        if key == "kind" or value is None:
            continue
        if key not in names:
            raise IllegalActionError(f"{kind} has no field {key!r}")
        name = names[key]
        if name in PICKS:
            is_valid = isinstance(value, list | tuple) and all(type(each) is int for each in value)
        else:
            is_valid = type(value) is (str if name == "template_id" else int)
        if not is_valid:
            raise IllegalActionError(f"{key} cannot be {value!r}")
        fields[name] = tuple(value) if name in PICKS else value
    return Action(kind, **fields)
