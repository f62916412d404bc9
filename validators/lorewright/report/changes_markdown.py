"""A comparison as a pull request's comment."""

from collections.abc import Sequence

from lorewright.comparing.comparison import Comparison
from lorewright.report.changes import Item, Section, sections_of, summary_of
from lorewright.report.inert_markdown import prose

# A job can find its own comment again by this.
MARKER = "<!-- lorewright diff -->"
# GitHub takes 65,536 characters. Bytes are counted, which is safe however it counts them.
_MOST_BYTES = 60_000
_MOST_DETAILS = 30
_MOST_NOTES = 10
_ROOM_FOR_A_HEADING = 200


def changes_markdown(found: Comparison, prefix: str) -> str:
    sections = sections_of(found, prefix)
    parts = [f"{MARKER}\n## What this change means", prose(summary_of(found, sections))]
    notes = found.notes[:_MOST_NOTES]
    notes += [f"And {len(found.notes) - len(notes):,} more notes."] * (notes != found.notes)
    parts += [f"> {prose(note)}" for note in notes]
    room = _MOST_BYTES - _size("\n\n".join(parts)) - _ROOM_FOR_A_HEADING * len(sections)
    for section, shown in zip(sections, _fitting(sections, room), strict=True):
        if left_out := len(section.items) - len(shown):
            shown.append(f"- *and {left_out:,} more: `lorewright diff` lists them all*")
        parts += [f"### {section.title}", "\n".join(shown)]
    return "\n\n".join(parts)


def _fitting(sections: Sequence[Section], room: int) -> list[list[str]]:
    """The sections take turns, so that a long one cannot push the others out."""
    shown: list[list[str]] = [[] for _ in sections]
    waiting = list(zip(sections, shown, strict=True))
    while waiting:
        turn, waiting = waiting, []
        for section, lines in turn:
            text = _item(section.items[len(lines)])
            if _size(text) < room:
                room -= _size(text) + 1
                lines.append(text)
                waiting += [(section, lines)] * (len(lines) < len(section.items))
    return shown


def _item(item: Item) -> str:
    details = [prose(each) for each in item.details[:_MOST_DETAILS]]
    if left_out := len(item.details) - len(details):
        details.append(f"*and {left_out:,} more*")
    return "\n".join([f"- {prose(item.words)}", *(f"  - {each}" for each in details)])


def _size(text: str) -> int:
    return len(text.encode())
