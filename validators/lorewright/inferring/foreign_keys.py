"""Tells a column that holds another table's id from one that holds its own."""

from collections.abc import Sequence

from lorewright.inferring.drafts import Draft
from lorewright.inferring.naming import core_words, says_id, words


def foreign_keys(draft: Draft, drafts: Sequence[Draft]) -> set[str]:
    """Such as `item_id` in `item_prices`, where `items` has the ids."""
    others = [each for each in drafts if each is not draft]
    return {
        field
        for field in draft.usage
        if says_id(field) and any(_is_id_of(field, other, draft) for other in others)
    }


def joined_fields(draft: Draft) -> list[str]:
    """The first two columns, if each row is there to pair two records of other tables."""
    first = list(draft.usage)[:2]
    is_pair = len(first) == 2 and first[0] in draft.foreign_keys and says_id(first[1])
    return first if is_pair and all(map(named_by, first)) else []


def named_by(field: str) -> tuple[str, ...]:
    """`item` for `item_id`."""
    return tuple(word for word in words(field) if word != "id")


def _is_id_of(field: str, other: Draft, holder: Draft) -> bool:
    said, kind, own = named_by(field), core_words(other.name), core_words(holder.name)
    if not said or said == own or kind[-len(said) :] != said:
        return False
    has_plain_id = any(words(name) == ("id",) for name in other.usage)
    if kind == said:
        return has_plain_id or field in other.usage
    # `species_id` may mean `pokemon_species`, but `item_id` does not mean `shop_items`.
    is_nearer = own[-len(said) :] != said or len(kind) < len(own)
    return has_plain_id and is_nearer and field not in other.usage
