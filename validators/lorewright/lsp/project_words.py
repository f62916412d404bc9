"""The names that the project file takes, and that its schema cannot list."""

from collections.abc import Iterator
from typing import NamedTuple

from lorewright.lsp.asking import Question
from lorewright.lsp.expecting import Slot, child_of
from lorewright.project.installed import pack_names


class Word(NamedTuple):
    name: str
    noun: str
    description: str | None = None


def project_words(question: Question, slot: Slot, for_key: bool) -> Iterator[Word]:
    """What the value here may be or, `for_key`, the keys of the map here."""
    # Most settings take one name or a list, so places in lists do not matter.
    match [step for step in slot.path if isinstance(step, str)], for_key:
        case ["packs"], False:
            yield from (Word(name, "pack") for name in pack_names())
        case (["severity"], True) | (["waivers", "rule"], False):
            yield from _rules(question)
        case ["waivers", "record"], False:
            yield from _records(question)
        case ["waivers", "file"], False:
            yield from _files(question)
        case ["kinds"], True:
            yield from _kinds(question)
        case ["kinds", _, "refs", _] | ["kinds", _, "refs", _, "to"] | ["rules", _, "kind"], False:
            yield from _kinds(question)
            # The project may not have loaded since these were typed.
            typed = child_of(slot.top, "kinds")
            yield from (Word(name, "kind") for name in (typed if isinstance(typed, dict) else ()))


def _rules(question: Question) -> Iterator[Word]:
    run = question.project.run
    for name, rule in sorted(run.rules.items()) if run else ():
        if rule.adjustable:
            yield Word(name, "rule", rule.explanation.partition("\n\n")[0])


def _kinds(question: Question) -> Iterator[Word]:
    run = question.project.run
    return (Word(name, "kind") for name in (run.content.project.kinds if run else ()))


def _records(question: Question) -> Iterator[Word]:
    run = question.project.run
    for kind, shelf in run.content.shelves.items() if run else ():
        yield from (Word(f"{kind}:{name}", kind) for name in (*shelf.by_id, *shelf.abstract))


def _files(question: Question) -> Iterator[Word]:
    run = question.project.run
    for kind, names in run.discovery.claims.items() if run else ():
        yield from (Word(name, kind) for name in names)
