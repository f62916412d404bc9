"""Keeps the copies of one line or link, which includes and `or` make, known as one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lorewright.api import Place, ValuePath, value_at
from lorewright.packs.dialogue.importing.drafts import Draft
from lorewright.packs.dialogue.importing.twee.story import Story
from lorewright.packs.dialogue.importing.twee.syntax import Text
from lorewright.packs.dialogue.line_ids import Fingerprints, line_id


class LineCopies:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._lines: dict[tuple[Place, str, str, bool], list[Draft]] = defaultdict(list)

    def add(self, holder: Draft, first: Text) -> None:
        words = holder.get("text") or holder["label"]
        self._lines[first.place, first.owner, words, "text" in holder].append(holder)

    def share_ids(self, dialogue_id: str) -> None:
        fingerprints = Fingerprints()
        for (_, owner, words, is_text), holders in self._lines.items():
            if len(holders) > 1:
                own = self._story.id_of(owner)
                is_head = is_text and own and any(each.get("id") == own for each in holders)
                name = own if own and is_head else fingerprints.of("copy", owner, words)
                for holder in holders:
                    holder["lineId"] = line_id(dialogue_id, name)


def drafts_in(parts: Sequence[Draft]) -> Iterator[Draft]:
    """Each step, choice, branch and effect."""
    pending = list(reversed(parts))
    while pending:
        yield (part := pending.pop())
        for name in ("then", "branches", "choices", "effects"):
            pending += reversed(part.get(name, ()))


def ids_named(part: Draft) -> Iterator[tuple[ValuePath, str]]:
    if part.get("next"):
        yield ("next",), part["next"]
    for index, name in enumerate(part.get("links", ())):
        yield ("links", index), name


def relays(parts: Sequence[Draft], story: Story) -> list[Draft]:
    """Sends the copies of a link that leads nowhere through one step, which is reported once."""
    copies: dict[tuple[Place, str], list[tuple[Draft, ValuePath]]] = defaultdict(list)
    for part in drafts_in(parts):
        for path, name in ids_named(part):
            if name not in story.taken:
                copies[part.places.get(path, part.place), name].append((part, path))
    story.taken.update(name for _, name in copies)
    steps = []
    for (place, name), uses in copies.items():
        if len(uses) > 1:
            steps.append(Draft(place, id=story.fresh_id(f"Link to {name}"), next=name))
            for part, path in uses:
                value_at(part, path[:-1])[path[-1]] = steps[-1]["id"]
    return steps
