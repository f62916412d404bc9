"""What looks like a mistake. The schema leaves it out, so that `validate` shows it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from lorewright.inferring.forms import sort_of
from lorewright.inferring.shapes import Shape, Tagged
from lorewright.inferring.slips import Speller, is_broken_number, is_variant, misspellings
from lorewright.values import Value


def misspelt_fields(maps: Sequence[dict[str, Value]]) -> dict[str, str]:
    """Each rare field that stands in for a common one of nearly the same name, with that one."""
    counts = Counter(chain(*maps))
    found = misspellings(counts, commoner=8)
    # A field that every other map has needs no crowd to vouch for it.
    speller = Speller(name for name, count in counts.items() if count >= max(2, 0.6 * len(maps)))
    stand_ins = {
        name: meant
        for name, count in counts.items()
        for meant in (speller.meant(name) if count == 1 else ())
        if len(meant) > 2 and not is_variant(name, meant)
    }
    absent = Counter(stand_ins.values())
    whole = {
        n: meant for n, meant in stand_ins.items() if counts[meant] + absent[meant] == len(maps)
    }
    # `effect` beside `effects` is often the short form of it.
    found = {n: meant for n, meant in found.items() if n.rstrip("s") != meant.rstrip("s")}
    return {name: meant for name, meant in (found | whole).items() if _stands_in(maps, name, meant)}


def _stands_in(maps: Sequence[dict[str, Value]], name: str, meant: str) -> bool:
    sorts = {sort_of(each[meant]) for each in maps if meant in each}
    return all(meant not in each and sort_of(each[name]) in sorts for each in maps if name in each)


def misspelt_tags(form: Tagged) -> set[str]:
    """A rare tag with fields of its own is a branch, whatever its name is like."""
    return {
        tag
        for tag, meant in misspellings(form.tags.words).items()
        if form.branches[tag].fields.keys() <= form.branches[meant].fields.keys()
    }


def stray_texts(shape: Shape) -> bool:
    """Whether its few texts are numbers with a slip in them, such as `1O`."""
    numbers = shape.types[int] + shape.types[float]
    if not 0 < len(shape.texts) <= numbers / 9:
        return False
    return all(count < 3 and is_broken_number(word) for word, count in shape.words.items()) and (
        len({word[-1] for word in shape.words}) > 1 or len(shape.words) < 3
    )
