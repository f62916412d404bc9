"""Gives each record what it inherits, and sets the abstract ones aside."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from lorewright import limits
from lorewright.content import Content
from lorewright.faults import Fault, Related
from lorewright.pacing import size_of
from lorewright.pipeline.idle_heredity import idle_settings
from lorewright.pipeline.merging import Piece, heritable, merge
from lorewright.project.heredity import Heredity
from lorewright.project.kind import Kind
from lorewright.project.targets import Target
from lorewright.records import Record, Reference
from lorewright.suggest import Names, did_you_mean
from lorewright.values import Value, ValuePath, as_id, copy_value
from lorewright.wording import quote

_LONGEST_CYCLE_SHOWN = 8


def inherit(content: Content, estates: "Estates | None" = None) -> list[Fault]:
    faults: list[Fault] = []
    estates = estates or Estates()
    for kind in content.project.kinds.values():
        if kind.heredity and kind.has_ids:
            faults += _Family(content, kind, kind.heredity, estates).settle()
    return faults + list(idle_settings(content))


class _Allowance:
    """A small file can give many records one large parent."""

    def __init__(self) -> None:
        self._values, self._characters = limits.INHERITED_VALUES, limits.INHERITED_CHARACTERS
        self._copies = limits.INHERITED_COPIES
        self._sizes: dict[Piece, tuple[int, int]] = {}

    @property
    def is_spent(self) -> bool:
        return min(self._values, self._characters, self._copies) < 0

    def forget_sizes(self) -> None:
        self._sizes.clear()

    def spend(self, piece: Piece, heir: Record) -> None:
        if piece not in self._sizes:
            self._sizes[piece] = size_of(piece.value)
            # Its fields were copied twice on their way from the parent.
            self._copies -= 2 * len(piece.value)
        values, characters = self._sizes[piece]
        self._values -= values
        self._characters -= characters
        self._copies -= _copies(piece.value, heir.value)


def _copies(inherited: Value, own: Value) -> int:
    """A map or a list is copied where the heir has one too."""
    if type(inherited) is not type(own) or type(own) not in (dict, list):
        return 0
    shared = inherited.keys() & own.keys() if type(own) is dict else ()
    return len(inherited) + sum(_copies(inherited[key], own[key]) for key in shared)


class Estates:
    """What each record has come to hold, and what it passes on. A later run may add to it."""

    def __init__(self) -> None:
        self.allowance = _Allowance()
        # Parents come before their heirs.
        self.merged: dict[Record, Piece] = {}
        self.bequests: dict[Record, Piece] = {}

    def keep_only(self, records: Collection[Record]) -> None:
        """The allowance stays as spent as it is, so it may run out too soon but never too late."""
        self.allowance.forget_sizes()
        for pieces in (self.merged, self.bequests):
            for record in pieces.keys() - records:
                del pieces[record]


class _Family:
    """The records of one kind."""

    def __init__(self, content: Content, kind: Kind, heredity: Heredity, estates: Estates) -> None:
        self._content = content
        self._kind = kind
        self._heredity = heredity
        self._allowance = estates.allowance
        self._shelf = content.shelves[kind.name]
        self._target = Target(heredity.setting, kind.name, [kind.name])
        self._route = heredity.route()
        self._withholds = any(each.how == "never" for _, each in heredity.merges)
        self._faults: list[Fault] = []
        self._merged = estates.merged
        self._bequests = estates.bequests
        self._names: Names | None = None

    def settle(self) -> list[Fault]:
        shelf = self._shelf
        records = [r for r in shelf.records if r not in self._merged and type(r.value) is dict]
        for record in records:
            self._mark_abstract(record)
            record.parents = list(self._parents(record))
        for record in self._parents_first(records):
            self._merge(record)
        shelf.abstract = {name: each for name, each in shelf.by_id.items() if each.is_abstract}
        shelf.records = [record for record in shelf.records if not record.is_abstract]
        for name, record in shelf.abstract.items():
            record.sound = False
            del shelf.by_id[name]
            if name not in shelf.external and name not in self._kind.builtin:
                shelf.ids.remove(name)
        return self._faults

    def _fail(self, record: Record, fault: Fault | None) -> None:
        """Its schema would only report what it failed to inherit."""
        record.sound, record.is_partial = False, True
        if fault:
            fault.fatal = True
            self._faults.append(fault)

    def _mark_abstract(self, record: Record) -> None:
        field = self._heredity.abstract
        mark = record.get(field) if field else None
        if field and record.id_field != field and mark is not None and type(mark) is not bool:
            message = f"{quote(field)} must be `true` or `false`, but it is {quote(mark)}"
            hint = "only a record with no id of its own may give one here"
            self._fail(record, Fault(record.at(field), message, hint, rule="schema"))
        elif mark is not None and mark is not False:
            if record.id is None:
                self._fail(record, None)
            record.is_abstract = record.id is not None

    def _parents(self, record: Record) -> Iterator[Reference]:
        field = self._heredity.parent
        written = record.get(field)
        items: list[tuple[ValuePath, object]] = [((field,), written)]
        if type(written) is list:
            items = [((field, index), item) for index, item in enumerate(written)]
        if len(items) > limits.PARENTS:
            message = f"this {record.kind} has more than {limits.PARENTS} parents"
            self._fail(record, Fault(record.at(field), message, rule="limit"))
            return
        for path, item in items:
            if name := as_id(item):
                yield self._parent(record, path, name)
            elif item not in (None, ""):
                message = f"a parent is the id of another {record.kind}, but this is {quote(item)}"
                self._fail(record, Fault(record.at(*path), message, rule="schema"))

    def _parent(self, record: Record, path: ValuePath, name: str) -> Reference:
        parent = self._shelf.by_id.get(name)
        # A mod's record may extend the one that it replaces.
        if name in self._shelf.external and parent in (None, record):
            parent = self._content.external_record(record.kind, name)
        is_known = parent is not None or name in self._kind.builtin
        reference = Reference(record, path, name, self._target, is_known, parent)
        if not is_known:
            self._fail(record, None if self._shelf.may_hide(name) else self._unknown(reference))
        return reference

    def _unknown(self, reference: Reference) -> Fault:
        self._names = self._names or Names([*self._shelf.by_id, *self._shelf.external])
        meant = [name for name in self._names.near(reference.name) if name != reference.record.id]
        hint = did_you_mean(meant) or "define it, or name one that exists"
        if self._shelf.external and not meant:
            hint += "; an external bundle holds no abstract records"
        message = f"unknown {self._kind.name} {quote(reference.name)}"
        return Fault(reference.place, message, hint, rule="unknown-reference")

    def _parents_first(self, records: list[Record]) -> list[Record]:
        """Without recursion, since a line of descent may be of any length."""
        done: dict[Record, None] = {}
        for start in records:
            # The line of descent so far, each with the parents that are left, and the links.
            line = {} if start in done else {start: iter(start.parents)}
            stack, links = list(line), list[Reference]()
            while stack:
                link = next(line[stack[-1]], None)
                if link is None:
                    done[stack.pop()] = None
                    line.popitem()
                    del links[len(stack) - 1 :]
                elif link.to_record in line:
                    if not link.record.is_partial:
                        self._cycle([*links[stack.index(link.to_record) :], link])
                elif (parent := link.to_record) and not (parent in done or parent in self._merged):
                    line[parent] = iter(parent.parents)
                    stack.append(parent)
                    links.append(link)
        return list(done)

    def _cycle(self, links: list[Reference]) -> None:
        first, shown = links[0], links[:_LONGEST_CYCLE_SHOWN]
        message = f"the {self._kind.name} {quote(first.record.id)} inherits from itself"
        if len(links) > 1:
            names = [str(link.record.id) for link in shown] + ["..."] * (len(links) > len(shown))
            message += f": {' -> '.join(names)} -> {first.record.id}"
        related = [
            Related(link.place, f"{quote(before.name)} inherits from {quote(link.name)}")
            for before, link in pairwise(shown)
        ]
        hint = "move what they share into a parent of them all" if related else "remove this parent"
        fault = Fault(first.place, message, hint, related, rule="inheritance-cycle")
        self._fail(links[-1].record, fault)

    def _merge(self, record: Record) -> None:
        heredity = self._heredity
        piece = Piece(record.value, record).without((heredity.parent, heredity.abstract))
        parents = [link.to_record for link in record.parents if link.to_record]
        if any(parent.is_partial for parent in parents):
            self._fail(record, None)
        if parents and not record.is_partial and (inherited := self._inherited(record, parents)):
            piece = merge(inherited, piece, self._route, weak_first=True)
            record.origin = piece.writer
        self._merged[record] = piece
        # A pack fills in and expands its records in place.
        record.value = copy_value(piece.value) if self._kind.from_pack else piece.value

    def _inherited(self, record: Record, parents: list[Record]) -> Piece | None:
        inherited = None
        for parent in dict.fromkeys(parents):
            if self._allowance.is_spent:
                self._fail(record, None)
                return None
            piece = self._bequest(parent)
            self._allowance.spend(piece, record)
            if self._allowance.is_spent:
                self._fail(record, _too_much(record))
                return None
            if inherited is None:
                inherited = piece
            elif self._heredity.first_wins:
                inherited = merge(piece, inherited, self._route, weak_first=False)
            else:
                inherited = merge(inherited, piece, self._route, weak_first=True)
        return inherited

    def _bequest(self, parent: Record) -> Piece:
        if parent not in self._bequests:
            piece = self._merged[parent].without(self._kind.id_fields or ())
            self._bequests[parent] = heritable(piece, self._route) if self._withholds else piece
        return self._bequests[parent]


def _too_much(record: Record) -> Fault:
    message = (
        f"with this one, records inherit more than {limits.INHERITED_VALUES:,} values,"
        f" {limits.INHERITED_COPIES:,} fields"
        f" or {limits.INHERITED_CHARACTERS >> 20} MiB of text in all"
    )
    hint = "make the large part a record of its own, and refer to it by id"
    return Fault(record.parents[0].place, message, hint, rule="limit")
