"""What a player's save can hold that is not a record, and that a change takes away."""

from collections.abc import Iterator

from lorewright.api import Content, LostToSaves, Record, Value, listing, plural, quote
from lorewright.packs.dialogue.line_ids import MADE_UP
from lorewright.packs.dialogue.parts import called
from lorewright.packs.dialogue.rules.survey import NPC, Survey


def lost_to_saves(base: Content, head: Content) -> Iterator[LostToSaves]:
    for old in base.records("dialogue"):
        if new := head.get("dialogue", str(old.id)):
            yield from _lost_places(old, new)
    yield from _lost_flags(base.once(Survey), head.once(Survey))


def _lost_places(old: Record, new: Record) -> Iterator[LostToSaves]:
    """A save made in a dialogue holds its node, and the place and id of each choice on offer."""
    before, after = ({node["id"]: node for node in each["nodes"]} for each in (old, new))
    added = {_words(node): name for name, node in after.items() if name not in before}
    lines = []
    for name, node in before.items():
        if name in after:
            if choices := _lost_choices(node, after[name]):
                labels = listing(each["label"] for each in choices)
                words = f"in {quote(old.label)}, the choices at {called(node)}: {labels}"
                ids = [f"choice:{each['lineId']}" for each in choices]
                yield LostToSaves(ids, f"{words} moved, changed or went")
        elif not name.startswith(MADE_UP):
            words = f"in {quote(old.label)}, {called(node)}"
            twin = added.get(_words(node), MADE_UP) if any(_words(node)) else MADE_UP
            if not twin.startswith(MADE_UP):
                words += f", which seems to be {quote(twin)} now"
            yield LostToSaves([f"node:{old.id}/{name}"], words)
        elif any(_words(node)):
            lines.append(node)
    if lines:
        words = f"in {quote(old.label)}, {plural(len(lines), 'step')} with no `id`"
        words += f", reworded or removed: {listing(next(filter(None, _words(n))) for n in lines)}"
        yield LostToSaves([f"node:{old.id}/{node['id']}" for node in lines], words)


def _words(node: Value) -> tuple[str, ...]:
    return node.get("text", ""), *(each["label"] for each in node.get("choices", ()))


def _lost_choices(old: Value, new: Value) -> list[Value]:
    kept = {(at, each["lineId"]) for at, each in enumerate(new.get("choices", ()))}
    choices = enumerate(old.get("choices", ()))
    return [each for at, each in choices if (at, each["lineId"]) not in kept]


def _lost_flags(before: Survey, after: Survey) -> Iterator[LostToSaves]:
    """One that is still set, or still read, means what it did."""
    kept = {*after.sets, *after.reads, *after.set_by_game, *after.read_by_game}
    for flag in sorted({*before.sets, *before.set_by_game} - kept):
        if not flag.startswith(NPC) and not after.may_be_hidden(flag):
            yield LostToSaves([f"flag:{flag}"], f"the flag {quote(flag)}")
