"""What a field's name says of its values."""

from lorewright.inferring.identity import id_rank
from lorewright.inferring.links import Slot
from lorewright.inferring.namespaces import Namespace
from lorewright.inferring.naming import (
    ID_WORDS,
    ITEM_WORDS,
    OWN_KIND_WORDS,
    core_words,
    is_prose_field,
    words,
)

_FLOW_WORDS = ("next", "goto", "go", "to", "target", "jump", "start", "then", "else", "dest")


def is_hinted(slot: Slot, target: Namespace) -> bool:
    """Whether the field's name, or what the folder's schema says of it, points to the target."""
    noun = core_words(target.noun)
    if not noun:
        return False
    for name in (words(target.noun), noun):
        if name[-1] in slot.meaning or "".join(slot.meaning).endswith("".join(name)):
            return True
    if noun == ("item",) and not ITEM_WORDS.isdisjoint(slot.meaning[-1:]):
        return True
    is_other = target.draft is not slot.draft
    if not is_other and target.is_main and not OWN_KIND_WORDS.isdisjoint(slot.meaning):
        return True
    notes = slot.draft.field_notes.get(slot.name, ())
    return any(note in target.names or (is_other and noun[-1] in words(note)) for note in notes)


def leads_on(slot: Slot) -> bool:
    return not set(slot.meaning).isdisjoint(_FLOW_WORDS)


def sounds_like_an_id(slot: Slot) -> bool:
    return id_rank(slot.name, "") < len(ID_WORDS)


def is_own_name(slot: Slot) -> bool:
    """Whether it is a record's id or title, which another kind may share by chance."""
    outer = slot.shapes[0].outer_name
    if outer:
        is_label = is_prose_field(slot.name) and not sounds_like_an_id(slot)
        return is_label or words(outer) in (("name",), ("title",), ("description",))
    is_id = slot.name == slot.draft.id_field or sounds_like_an_id(slot)
    return is_prose_field(slot.name) or (is_id and slot.is_at_top and not slot.shapes[0].lists)
