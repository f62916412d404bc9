"""The small face that every game's engine has."""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any, Protocol, TypeVar

Json = dict[str, Any]
State = TypeVar("State")
Action = TypeVar("Action")


def camel_case(name: str) -> str:
    """A field's name, as JSON has it."""
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def hash_of(content: Any) -> str:
    """The order of a list counts, and that of a map does not."""
    return "sha256:" + hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


class IllegalActionError(Exception):
    """The action was refused, and the state is as it was. The message says why."""


class SaveError(Exception):
    """A saved game is damaged, or belongs to other content."""


def check_version(saved: Any, newest: int) -> None:
    version = saved.get("version") if isinstance(saved, dict) else None
    # Some languages write every number with a point.
    if version is None or type(version) not in (int, float) or version < 1 or version % 1:
        raise SaveError("this save is damaged: its 'version' is missing, or impossible")
    if version > newest:
        raise SaveError(
            f"this save is of version {int(version)}, and this engine reads up to {newest}:"
            " use a newer one"
        )


class Engine(Protocol[State, Action]):
    """Equal seeds and actions give equal states and events, in any process."""

    @property
    def content_hash(self) -> str:
        """Changes when any content that can affect a game does."""

    def start(self, seed: int) -> tuple[State, list[Json]]: ...

    def legal_actions(self, state: State) -> Iterator[Action]: ...

    def step(self, state: State, action: Action | Json) -> list[Json]:
        """Changes the state in place, and returns what happened."""

    def outcome(self, state: State) -> str | None:
        """None while the game goes on."""

    def action_as_json(self, action: Action) -> Json: ...

    def save(self, state: State) -> Json: ...

    def load(self, saved: Json) -> State: ...
