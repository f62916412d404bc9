"""Witnesses: whole playthroughs as JSON. Saved games and traces have the same form."""

import errno
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lorewright.faults import ProjectError
from lorewright.playing.catalogue import Subject
from lorewright.playing.table import WITNESS_VERSION, Table, make_witness
from lorewright.project.settings import Setting
from lorewright.reading.source import read_source
from lorewright.schema.checking import core_schema, require_valid
from lorewright.writing.atomic import WriteError, replace_file
from lorewright_engine import IllegalActionError
from lorewright_engine.face import Json

LARGEST_SEED = 2**53 - 1


@dataclass(frozen=True)
class Replay:
    state: Any
    # Each action with its events. The first is the game's start, and has no action.
    steps: list[tuple[Json | None, list[Json]]] = field(default_factory=list)
    # Set when the engine refused an action, and so the replay stopped there.
    refusal: str | None = None

    @property
    def events(self) -> list[Json]:
        return [event for _, events in self.steps for event in events]


def replay(table: Table, seed: int, actions: Iterable[Any]) -> Replay:
    engine = table.engine
    state, events = engine.start(seed)
    steps: list[tuple[Json | None, list[Json]]] = [(None, events)]
    for number, action in enumerate(actions, 1):
        written = action if isinstance(action, dict) else engine.action_as_json(action)
        try:
            steps.append((written, engine.step(state, written)))
        except IllegalActionError as error:
            return Replay(
                state, steps, f"action {number}, {json.dumps(written)}, is illegal: {error}"
            )
    return Replay(state, steps)


def witness_of(subject: Subject, table: Table, seed: int, played: Replay) -> Json:
    actions = [action for action, _ in played.steps if action is not None]
    setup = dict(subject.setup)
    return make_witness(
        subject.record, setup, table.engine, seed, played.state, actions, played.events
    )


def first_difference(
    witness: Json, played: Replay, table: Table, ignored: frozenset[str] = frozenset()
) -> str | None:
    """Where the engine and a witness part ways, in words. None if they never do."""
    recorded, index = witness["events"], 0
    for number, (action, events) in enumerate(played.steps):
        for event in events:
            theirs = recorded[index] if index < len(recorded) else None
            index += 1
            if theirs != event and without(theirs, ignored) != without(event, ignored):
                during = f"action {number}, {json.dumps(action)}" if action else "the start"
                return _differs(index, during, theirs, event)
    if played.refusal:
        return played.refusal
    if index < len(recorded):
        return _differs(index + 1, "the last action", recorded[index], None)
    outcome = table.engine.outcome(played.state)
    if witness.get("outcome", outcome) != outcome:
        return f"the file's outcome is {witness['outcome']}, and the engine's is {outcome}"
    return None


def _differs(number: int, during: str, theirs: Json | None, ours: Json | None) -> str:
    sides = [("file:  ", theirs), ("engine:", ours)]
    lines = [
        f"  {side} {'no more events' if event is None else json.dumps(event)}"
        for side, event in sides
    ]
    return "\n".join([f"event {number} differs, in {during}", *lines])


def write_witness(path: Path, witness: Json) -> None:
    """A line for each action and event, so that a change reads well in a diff."""

    def written(value: Any) -> str:
        if not isinstance(value, list) or not value:
            return json.dumps(value, ensure_ascii=False)
        return "[\n" + ",\n".join(f"  {written(item)}" for item in value) + "\n ]"

    fields = ",\n".join(f" {json.dumps(name)}: {written(value)}" for name, value in witness.items())
    if path.is_symlink():
        raise WriteError(errno.ELOOP, "it is a link, so it will not be replaced", str(path))
    replace_file(path, f"{{\n{fields}\n}}\n".encode())


def read_witness(path: Path) -> Json:
    """Raises ProjectError, with the place of what is wrong."""
    source = read_source(path, path.name, "json")
    try:
        if source.faults:
            raise ProjectError(source.faults)
        setting = Setting(source.documents[0] if source.documents else None, source.at())
        version = setting.value.get("version") if isinstance(setting.value, dict) else None
        if type(version) is int and version > WITNESS_VERSION:
            raise setting["version"].error(f"version {version} needs a newer lorewright")
        require_valid(core_schema("witness"), setting, "a witness")
    except ProjectError as error:
        for fault in error.faults:
            fault.rule = fault.rule.replace("project-file", "schema")
        raise
    return {"setup": {}, **_with_whole_numbers(setting.value)}


def _with_whole_numbers(value: Any) -> Any:
    """Some languages write every number with a point."""
    if isinstance(value, dict):
        return {name: _with_whole_numbers(child) for name, child in value.items()}
    if isinstance(value, list):
        return [_with_whole_numbers(child) for child in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def cut_short(witness: Json, played: Replay, actions: int) -> Json:
    """The witness of its first actions alone."""
    if actions >= len(witness["actions"]):
        return witness
    events = sum(len(events) for _, events in played.steps[: actions + 1])
    cut = {"actions": witness["actions"][:actions], "events": witness["events"][:events]}
    return {**witness, "outcome": None, **cut}


def without(value: Any, fields: frozenset[str]) -> Any:
    if isinstance(value, dict):
        return {name: without(child, fields) for name, child in value.items() if name not in fields}
    return [without(child, fields) for child in value] if isinstance(value, list) else value
