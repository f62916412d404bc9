"""The project's own words, for a shell to complete: ids, kinds and rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from lorewright.core_rules import CORE_RULES
from lorewright.pipeline.run import Run, run_project
from lorewright.project.installed import all_packs
from lorewright.project.loading import find_root

# A shell puts a word on the command line as it is, where it must not mean anything more.
_HARMLESS = re.compile(r"\w[\w.:/-]*")

_Words = Callable[[Run | None], Iterable[str]]


def _ids(run: Run | None) -> Iterable[str]:
    shelves = run.content.shelves.items() if run else ()
    pairs = [(kind, name) for kind, shelf in shelves for name in (*shelf.by_id, *shelf.abstract)]
    counts = Counter(name for _, name in pairs)
    return [*(name for name in counts if counts[name] == 1), *map(":".join, pairs)]


def _kinds(run: Run | None) -> Iterable[str]:
    return run.content.shelves if run else ()


def _rules(run: Run | None) -> Iterable[str]:
    coded = [*CORE_RULES, *(rule for pack in all_packs() for rule in pack.rules)]
    return {*(rule.name for rule in coded), *(run.rules if run else ())}


_BY_PARAMETER: dict[tuple[str, str], _Words] = {
    ("explain", "name"): _rules,
    ("new", "kind"): _kinds,
    ("refs", "kinds"): _kinds,
    ("play", "name"): _ids,
    **{(command, "label"): _ids for command in ("refs", "rename")},
    **{(command, "only"): _ids for command in ("prove", "simulate", "ledger")},
}


class _Word(click.types.StringParamType):
    def __init__(self, words: _Words) -> None:
        self._words = words

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        try:
            run = run_project(
                find_root(ctx.params.get("project") or ctx.params.get("path") or Path())
            )
        # Nothing may be printed into the line that is being typed.
        except Exception:
            run = None
        words = (word for word in sorted(self._words(run)) if word.startswith(incomplete))
        return [CompletionItem(word) for word in words if _HARMLESS.fullmatch(word)]


def offer_words(command: click.Command) -> None:
    for parameter in command.params:
        if words := _BY_PARAMETER.get((command.name or "", parameter.name or "")):
            parameter.type = _Word(words)
