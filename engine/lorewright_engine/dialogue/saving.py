"""A state as JSON, and back."""

import dataclasses
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from lorewright_engine.dialogue import state as parts
from lorewright_engine.dialogue.state import State
from lorewright_engine.dialogue.story import Story
from lorewright_engine.face import Json, SaveError, camel_case, check_version
from lorewright_engine.shapes import fits

SAVE_VERSION = 1
Part = TypeVar("Part")


def save(story: Story, state: State) -> Json:
    return {"version": SAVE_VERSION, "contentHash": story.content_hash, **_written(state)}


def load(story: Story, saved: Any) -> State:
    """A save outlives changes to the content, unless it stands in a part that has gone."""
    check_version(saved, SAVE_VERSION)
    state = _read(State, saved, "the save")
    if problem := _damage(state) or _misfit(story, state):
        raise SaveError(f"this save cannot be resumed: {problem}")
    return state


def _written(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {
            camel_case(f.name): _written(getattr(value, f.name)) for f in dataclasses.fields(value)
        }
    if isinstance(value, dict):
        return {name: _written(child) for name, child in value.items()}
    if isinstance(value, list | set):
        return sorted(value) if isinstance(value, set) else [_written(item) for item in value]
    return value


def _read(shape: type[Part], written: Any, where: str) -> Part:
    if not isinstance(written, dict):
        raise SaveError(f"{where} is damaged")
    fields: dict[str, Any] = {}
    for name, hint in get_type_hints(shape).items():
        key = camel_case(name)
        if key not in written:
            raise SaveError(f"{where} lacks {key!r}")
        value = written[key]
        inner: Any = next(
            (each for each in (hint, *get_args(hint)) if dataclasses.is_dataclass(each)), None
        )
        if inner and get_origin(hint) is dict and isinstance(value, dict):
            fields[name] = {each: _read(inner, child, repr(key)) for each, child in value.items()}
        elif inner and get_origin(hint) is not dict and not fits(value, hint):
            fields[name] = _read(inner, value, repr(key))
        elif fits(value, hint):
            fields[name] = set(value) if get_origin(hint) is set else _written(value)
        else:
            raise SaveError(f"{key!r} is damaged")
    return shape(**fields)


def _damage(state: State) -> str | None:
    save, talk, battle = state.save, state.conversation, state.battle
    if min([save.gold, *save.items.values()]) < 0 or not save.roster.keys() >= set(save.party):
        return "its gold, items or party are impossible"
    showing = [each for each in (state.crawl, talk, battle) if each is not None]
    is_launched = state.stage is not None
    if (state.crawl is not None and len(showing) > 1) or (not showing and is_launched):
        return "it is in no one place"
    if not is_launched and (state.crawl is not None or battle):
        return "it has no stage"
    if talk and talk.waits_for not in (parts.ADVANCE, parts.CHOICE, parts.ANSWER, parts.STUCK):
        return "its conversation is damaged"
    if talk and (talk.waits_for == parts.CHOICE) != bool(talk.visible):
        return "its choices are damaged"
    if talk and talk.recruit is not None:
        offered = battle.units.get(talk.recruit) if battle else None
        if offered is None or offered.team != parts.NEUTRAL:
            return "its recruit is not in the battle"
    return None


def _misfit(story: Story, state: State) -> str | None:
    if state.stage is not None and state.stage not in story.stages:
        return f"the stage {state.stage!r} has gone"
    if state.crawl is not None and "crawl" not in story.themes.get(state.crawl, {}):
        return f"the crawl of {state.crawl!r} has gone"
    for unit in state.battle.units.values() if state.battle else ():
        if unit.team == parts.NEUTRAL and unit.recruit not in story.recruits:
            return f"the recruit {unit.recruit!r} has gone"
    if (talk := state.conversation) is None:
        return None
    node = story.node(talk.dialogue, talk.node) if talk.dialogue in story.dialogues else None
    if node is None:
        return f"the node {talk.node!r} of {talk.dialogue!r} has gone"
    choices = node.get("choices", [])
    offered = [choices[index]["lineId"] for index in talk.visible if 0 <= index < len(choices)]
    if offered != talk.visible_ids or len(offered) != len(talk.visible):
        return f"the choices of {talk.node!r} have changed"
    return None
