"""The small face that every game's engine has."""

import re
from collections.abc import Iterator
from typing import Any, Protocol, TypeVar

Json = dict[str, Any]
State = TypeVar("State")
Action = TypeVar("Action")


def camel_case(name: str) -> str:
    """A field's name, as JSON has it."""
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


class IllegalActionError(Exception):
    """The action was refused, and the state is as it was. The message says why."""


class SaveError(Exception):
    """A saved game is damaged, or belongs to other content."""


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
