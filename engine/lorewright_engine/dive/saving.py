"""The save, and a suspended run, as JSON and back."""

import json
from collections.abc import Callable
from math import inf
from typing import Any

from lorewright_engine.chance import MASK
from lorewright_engine.dive.content import Rules
from lorewright_engine.dive.state import (
    BANKED,
    CLEARED,
    DIED,
    RUN_KINDS,
    Item,
    Progress,
    Result,
    Run,
)
from lorewright_engine.dive.tuning import TuningError, accepted
from lorewright_engine.face import Json, SaveError, camel_case, check_version

SAVE_VERSION = 1
SAVE, SUSPENDED = "dive-save", "dive-suspended"
_NOUNS = {SAVE: "a save of the Dive", SUSPENDED: "a suspended game of the Dive"}
_DAMAGED = "this save is damaged: "
# Gives the value as the engine holds it, or raises ValueError.
Reader = Callable[[Any], Any]


def _when(is_right: Callable[[Any], bool]) -> Reader:
    def read(value: Any) -> Any:
        if not is_right(value):
            raise ValueError
        return value

    return read


_text = _when(lambda value: type(value) is str)
_flag = _when(lambda value: type(value) is bool)
_number = _when(lambda value: type(value) in (int, float) and abs(value) < 1e300)
_amount = _when(lambda value: _number(value) >= 0)


def _whole(least: float) -> Reader:
    """Some languages write every number with a point."""
    is_whole = _when(lambda value: _number(value) >= least and value == int(value))
    return lambda value: int(is_whole(value))


def _one_of(*options: str) -> Reader:
    return _when(lambda value: value in options)


def _optional(read: Reader) -> Reader:
    return lambda value: None if value is None else read(value)


def _list(read: Reader) -> Reader:
    is_list = _when(lambda value: type(value) is list)
    return lambda value: [read(each) for each in is_list(value)]


def _map(read: Reader) -> Reader:
    is_map = _when(lambda value: type(value) is dict)
    return lambda value: {_text(key): read(each) for key, each in is_map(value).items()}


def _word(value: Any) -> int:
    """Written as text, since JavaScript would round it."""
    return int(_when(lambda word: 0 <= word <= MASK)(int(_text(value), 16)))


def _item(value: Any) -> Item:
    return Item(**_fields(value, _ITEM, "an item"))


_count = _whole(0)
_ITEM = {"id": _whole(1), "name": _text, "value": _count, "slot": _optional(_text)}
_PROGRESS = {
    "biome": _text,
    "checkpoints": _map(_whole(1)),
    "cleared": _list(_text),
    "stash": _list(_item),
    "loadout": _map(_item),
    **dict.fromkeys(("gold", "blueprints", "runs", "dives", "last_item"), _count),
}
_RUN = {
    "kind": _one_of(*RUN_KINDS),
    "biome": _text,
    "floor": _whole(1),
    "tuning": _map(lambda value: value),
    "chance": _word,
    "stats": _map(_number),
    "portal_opened_at": _optional(_amount),
    "equipped": _map(_item),
    **dict.fromkeys(("health", "elapsed"), _amount),
    **dict.fromkeys(("consumables", "supplies"), _map(_count)),
    **dict.fromkeys(("last_item", "descents", "gold", "blueprints", "kills", "chests"), _count),
    **dict.fromkeys(("cards", "offer", "closed"), _list(_text)),
    **dict.fromkeys(("bag", "pocket"), _list(_item)),
    **dict.fromkeys(("has_key", "has_run_out"), _flag),
}
_RESULT = {
    **dict.fromkeys(Result._fields, _count),
    **dict.fromkeys(("cause", "biome", "retry_biome"), _text),
    "outcome": _one_of(BANKED, CLEARED, DIED),
    "kind": _one_of(*RUN_KINDS),
    "was_dive": _flag,
    "multiplier": _amount,
    "unlocked": _optional(_text),
    "supplies": _map(_count),
}
_GAME = {"seed": _whole(-inf), "tuning": _RUN["tuning"]}


def _fields(written: Any, readers: dict[str, Reader], noun: str) -> dict[str, Any]:
    if type(written) is not dict:
        raise _damaged(f"{noun} is not a map")
    fields = {}
    for name, read in readers.items():
        key = camel_case(name)
        if key not in written:
            raise _damaged(f"{noun} lacks {key!r}")
        try:
            fields[name] = read(written[key])
        except ValueError:
            raise _damaged(f"the {key!r} of {noun} cannot be {written[key]!r:.60}") from None
    return fields


def _damaged(why: str) -> SaveError:
    return SaveError(_DAMAGED + why)


def _plain(value: Any) -> Any:
    if isinstance(value, Item):
        return value._asdict()
    if isinstance(value, dict):
        return {name: _plain(child) for name, child in value.items()}
    return [_plain(child) for child in value] if isinstance(value, list) else value


def _written(part: Any, readers: dict[str, Reader]) -> Json:
    return {camel_case(name): _plain(getattr(part, name)) for name in readers}


def _opened(saved: Any, form: str) -> Json:
    if isinstance(saved, str | bytes):
        try:
            saved = json.loads(saved.removeprefix("\ufeff") if isinstance(saved, str) else saved)
        except (ValueError, RecursionError) as error:
            raise _damaged(f"it is not JSON ({error})") from None
    found = saved.get("format") if isinstance(saved, dict) else None
    if found != form:
        other = f": it is {_NOUNS[found]}" if found in (SAVE, SUSPENDED) else ""
        raise SaveError(f"this is not {_NOUNS[form]}{other}")
    check_version(saved, SAVE_VERSION)
    return dict(saved)


def write_save(progress: Progress) -> Json:
    """A host may have changed it, so it is read back: a bad save must not replace a good one."""
    saved = {"format": SAVE, "version": SAVE_VERSION, **_written(progress, _PROGRESS)}
    try:
        _read_progress(saved)
    except SaveError as error:
        why = str(error).removeprefix(_DAMAGED)
        raise SaveError(f"this progress cannot be saved: {why}") from None
    return saved


def _read_progress(saved: Json) -> Progress:
    progress = Progress(**_fields(saved, _PROGRESS, "the save"))
    _check_items(progress.stash, progress.loadout, 0, progress.last_item)
    if any(item.slot is None for item in progress.stash):
        raise _damaged("its stash holds something that is not gear")
    return progress


def read_save(rules: Rules, saved: Any) -> Progress:
    """A save outlives changes to the content, and keeps what it knows of a biome that has gone."""
    progress = _read_progress(_opened(saved, SAVE))
    progress.checkpoints.setdefault(rules.first_biome, 1)
    for biome in rules.biomes.values():
        if biome.id in progress.cleared and biome.next:
            progress.checkpoints.setdefault(biome.next, 1)
    if progress.biome not in rules.biomes or progress.biome not in progress.checkpoints:
        progress.biome = rules.first_biome
    return progress


def _check_items(loose: list[Item], worn: dict[str, Item], after: int, last: int) -> None:
    ids = [item.id for item in (*loose, *worn.values())]
    if len(set(ids)) < len(ids):
        raise _damaged("it holds one item twice")
    if not all(after < each <= last for each in ids):
        raise _damaged("it holds an item that it cannot have found")
    if any(item.slot != slot for slot, item in worn.items()):
        raise _damaged("it has gear in the wrong slot")


def write_suspended(
    seed: int, tuning: Json, progress: Progress, run: Run | None, result: Result | None
) -> Json:
    return {
        "format": SUSPENDED,
        "version": SAVE_VERSION,
        "seed": seed,
        "tuning": dict(tuning),
        "save": write_save(progress),
        "run": _written(run, _RUN) | {"chance": f"{run.chance:x}"} if run else None,
        "result": _written(result, _RESULT) if result else None,
    }


def read_suspended(
    rules: Rules, suspended: Any
) -> tuple[int, Json, Progress, Run | None, Result | None]:
    """The seed, the tuning that the host had changed, and the state."""
    readers: dict[str, Reader] = {
        **_GAME,
        "save": lambda value: read_save(rules, value),
        "run": _optional(lambda value: Run(rules, **_fields(value, _RUN, "the run"))),
        "result": _optional(lambda value: Result(**_fields(value, _RESULT, "the result"))),
    }
    seed, tuning, progress, run, result = _fields(
        _opened(suspended, SUSPENDED), readers, "the save"
    ).values()
    if run:
        _fit_run(rules, progress, run)
    if result and not rules.biomes.keys() >= {result.biome, result.unlocked or result.biome}:
        result = None
    return seed, _fitted_tuning(rules, tuning), progress, run, result


def _fitted_tuning(rules: Rules, tuning: Json) -> Json:
    try:
        return accepted(rules.tunables, {n: v for n, v in tuning.items() if n in rules.tunables})
    except TuningError as error:
        raise _misfit(str(error)) from None


def _misfit(why: str) -> SaveError:
    return SaveError(f"this run cannot be resumed: {why}. Its 'save' can still be loaded")


def _fit_run(rules: Rules, progress: Progress, run: Run) -> None:
    if run.biome not in rules.biomes or run.floor > len(rules.biomes[run.biome].floors):
        raise _misfit(f"there is no floor {run.floor} of {run.biome!r}")
    if run.offer and run.plan.is_boss:
        raise _misfit(f"there is no floor below floor {run.floor}")
    for card in (each for each in (*run.offer, *run.cards) if each not in rules.cards):
        raise _misfit(f"there is no card {card!r}")
    run.tuning = rules.tuning | _fitted_tuning(rules, run.tuning)
    stats = rules.base_stats | run.stats
    run.stats = {name: stat.settled(stats[name]) for name, stat in rules.stats.items()}
    if not 0 < run.health <= run.max_health or len(run.pocket) > run.pocket_slots:
        raise _damaged("its health or its safe pocket is impossible")
    if run.descents > run.floor - (not run.offer) or run.last_item < progress.last_item:
        raise _damaged("its count of descents or of items is impossible")
    if run.kind == RUN_KINDS[0] and run.biome not in progress.checkpoints:
        raise _damaged("its run is in a locked biome")
    _check_items(run.bag + run.pocket, run.equipped, progress.last_item, run.last_item)
