"""A place that may hold references, and what was concluded of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from lorewright.inferring.drafts import Draft
from lorewright.inferring.namespaces import Namespace
from lorewright.inferring.naming import ID_WORDS, is_vague, says_id, words
from lorewright.inferring.shapes import Fields, Shape, Tagged

_NOTHING = frozenset(
    ("", "-", "0", "-1", "*", "none", "null", "nil", "n/a", "any", "all", "default", "self")
)
# In small letters, these are as likely to be a record that is missing.
_ENDINGS = ("END", "DONE", "EXIT", "STOP")
_FILLERS = (*ID_WORDS, "ref", "list")
# A text, and the position of its record.
Use = tuple[str, int]


@dataclass(eq=False)
class Slot:
    """One place, with the items of its lists if it holds one name or several."""

    draft: Draft
    shapes: list[Shape]

    @property
    def name(self) -> str:
        return self.shapes[0].name

    @cached_property
    def is_at_top(self) -> bool:
        """Whether it is a field of the record itself."""
        form = self.draft.shape.form
        if isinstance(form, Tagged):
            return any(self.shapes[0] is b.fields.get(self.name) for b in form.branches.values())
        return isinstance(form, Fields) and self.shapes[0] is form.fields.get(self.name)

    @cached_property
    def meaning(self) -> tuple[str, ...]:
        """The words that say what it holds: `item` for `item_id`, and for `items[*].id`."""
        for name in (self.name, self.shapes[0].outer_name):
            said = tuple(
                word for word in words(name) if word not in _FILLERS and not word.isdigit()
            )
            if not is_vague("_".join(said)):
                return said
        return ()

    @cached_property
    def uses(self) -> list[Use]:
        return [use for each in self.shapes for use in zip(each.texts, each.owners, strict=True)]

    @cached_property
    def words(self) -> Counter[str]:
        return sum((each.words for each in self.shapes[1:]), self.shapes[0].words)

    @cached_property
    def numbers(self) -> Counter[int]:
        return sum((each.numbers for each in self.shapes[1:]), self.shapes[0].numbers)

    @cached_property
    def holds_numbers(self) -> bool:
        digits = sum(count for word, count in self.words.items() if word.isdigit())
        # Among very few ids, one that is mistyped is a large share.
        least = 0.5 if says_id(self.name) and self.words.total() - digits == 1 else 0.7
        return self.numbers.total() + digits >= least * (self.numbers.total() + self.words.total())


@dataclass
class Verdict:
    # False for a guess, which is written commented out.
    is_sure: bool
    found: int
    total: int
    # Of the values that name nothing: those that seem meant, and those that do not.
    accepted: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    # The faults that are plainly a name misspelt.
    slips: list[str] = field(default_factory=list)

    def excuse_all_but_slips(self) -> None:
        self.accepted += [name for name in self.faults if name not in self.slips]
        self.faults = [name for name in self.faults if name in self.slips]


@dataclass(eq=False)
class Link:
    slot: Slot
    verdict: Verdict
    targets: Sequence[Namespace] = ()
    assets: Sequence[str] = ()
    # `prefix` or `pattern`, where the name is only part of the text.
    options: dict[str, str] = field(default_factory=dict)

    @property
    def is_strong(self) -> bool:
        """Whether it is sure enough to be evidence about other places."""
        unknown = len(self.verdict.accepted) + len(self.verdict.faults)
        return self.verdict.is_sure and len(self.slot.words) + len(self.slot.numbers) - unknown >= 3

    @property
    def destination(self) -> object:
        return frozenset(self.targets), tuple(self.assets), tuple(self.options.items())


def means_nothing(word: str) -> bool:
    return word in _ENDINGS or word.lower() in _NOTHING or word.lower().endswith(("_null", "_none"))
