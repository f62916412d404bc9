"""Seeded changes to a project's values, steered by its schemas so that many of them pass."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from lorewright.records import Record
from lorewright.schema.subschema import Subschema
from lorewright.values import children, copy_value, value_at, walk
from promise.inventing import ODD_TEXT, Inventor, branches_of, for_child, narrowed, sort_of
from promise.notation import change_level

# Changes to these cannot alter a game, so few are spent on them.
_LOOKS = {"theme", "assets", "help", "display", "rules", "signature", "flavor", "insetKey", "extra"}


class Site(NamedTuple):
    record: Record
    # From the top of the file.
    path: tuple
    schema: Subschema


class Specimen:
    """Content that passes: the values of each file, as written, and the run that passed them."""

    def __init__(self, files, run):
        self.files = files
        self.content = run.content
        self.records = [
            record for shelf in run.content.shelves.values() for record in shelf.records
        ]

    def sites_in(self, record):
        def within(path, value, schema):
            yield Site(record, path, schema)
            shape = narrowed(schema, value) if isinstance(value, dict | list) else schema
            for step, child in children(value):
                if part := for_child(shape, step):
                    yield from within((*path, step), child, part)

        schema = self.content.project.kinds[record.kind].schemas[0]
        return within(record.base, value_at(self.files[record.file], record.base), schema)

    @cached_property
    def seen(self):
        values = defaultdict(list)
        for site in (site for record in self.records for site in self.sites_in(record)):
            values[sort_of(site.schema)].append(value_at(self.files[site.record.file], site.path))
        return values


class Mutant:
    """`files` shares with its parent whatever it has not changed."""

    def __init__(self, chance, parent, seen):
        self.files = dict(parent.files)
        self.changes = []
        self._chance = chance
        self._parent = parent
        self._inventor = Inventor(chance, parent.content, seen)
        record = self._any_record()
        for _ in range(chance.choice([1, 1, 1, 2, 2, 3, 5])):
            record = record if chance.random() < 0.6 else self._any_record()
            # An earlier change may have taken away the place of this one.
            with suppress(LookupError, TypeError, AttributeError):
                self._change(record)

    def _any_record(self):
        """A large one is likelier."""
        records = self._chance.choices(self._parent.records, k=3)
        return self._chance.choices(records, [len(str(each.value)) ** 0.5 for each in records])[0]

    def _own(self, name):
        if self.files[name] is self._parent.files[name]:
            self.files[name] = copy_value(self.files[name])
        return self.files[name]

    def _change(self, record):
        chance, roll = self._chance, self._chance.random()
        if roll < 0.07:
            did = self._rename(record)
        elif roll < 0.12:
            did = chance.choice([self._remove, self._double])(record)
        elif record.kind == "level" and roll < 0.85:
            did = change_level(chance, value_at(self._own(record.file), record.base))
        else:
            sites = list(self._parent.sites_in(record))
            weights = [0.05 if _LOOKS & set(each.path) else 1 for each in sites]
            (site,) = chance.choices(sites, weights)
            did = f"{'.'.join(map(str, site.path))} {self._change_value(site)}"
        self.changes.append(f"{record.label}: {did}"[:300])

    def _rename(self, record):
        """An id, or a name within the record, wherever it is used."""
        parts = (part for _, part in walk(record.value) if isinstance(part, dict))
        old = self._chance.choice([record.id, *(p["id"] for p in parts if "id" in p)])
        new = self._chance.choice(ODD_TEXT)

        def renamed(value):
            if isinstance(value, dict):
                return {renamed(key): renamed(child) for key, child in value.items()}
            if isinstance(value, list):
                return list(map(renamed, value))
            return new if value == old else f"npc:{new}" if value == f"npc:{old}" else value

        for name, document in self.files.items():
            if (after := renamed(document)) != document:
                self.files[name] = after
        return f"renamed {old!r} to {new!r}"

    def _remove(self, record):
        if record.base:
            del value_at(self._own(record.file), record.base[:-1])[record.base[-1]]
        else:
            del self.files[record.file]
        return "removed"

    def _double(self, record):
        twin = copy_value(value_at(self.files[record.file], record.base))
        name = self._chance.choice([f"{record.id}-2", self._chance.choice(ODD_TEXT)])
        twin.update({record.id_field: name} if record.id_field else {})
        if not record.base:
            self.files[record.file.replace(".yaml", "-2.yaml")] = twin
        elif isinstance(holder := value_at(self._own(record.file), record.base[:-1]), list):
            holder.insert(self._chance.randrange(len(holder)), twin)
        else:
            holder[name] = twin
        return f"doubled as {name!r}"

    def _change_value(self, site):
        invent, roll = self._inventor, self._chance.random()
        record, path, schema = site
        document = self._own(record.file)
        value = value_at(document, path)
        is_whole_record = path == record.base
        if isinstance(value, dict) and (is_whole_record or roll < 0.35):
            shape = narrowed(schema, value)
            key = invent.key(shape, record)
            value[key] = invent.child(shape, key, record)
            return f"got {key}: {value[key]!r}"
        if isinstance(value, list) and roll < 0.7:
            return self._change_list(value, site)
        holder, step = value_at(document, path[:-1]), path[-1]
        if roll > 0.9:
            del holder[step]
            return "dropped"
        if step == "kind" and len(path) > len(record.base) + 1:
            # Another kind needs other fields.
            outer = next(s for s in self._parent.sites_in(record) if s.path == path[:-1])
            return self._change_value(outer)
        if roll > 0.87 and isinstance(value, dict | list | str):
            holder[step] = type(value)()
        elif roll > 0.65:
            holder[step] = invent.borrowed(schema)
        elif isinstance(value, dict) and roll > 0.5 and (outer := self._around(value, site)):
            holder[step] = outer
        else:
            holder[step] = invent.value(schema, record)
        return f"= {holder[step]!r}"

    def _around(self, value, site):
        """A value of a recursive union, such as an effect, within a new one."""
        nests = [
            (branch, name)
            for branch in branches_of(site.schema)
            for name, field in branch.fields.items()
            if sort_of(for_child(field, 0) or field) is sort_of(site.schema)
        ]
        if not nests:
            return None
        branch, name = self._chance.choice(nests)
        outer = self._inventor.value(branch, site.record)
        outer[name] = [value, *outer[name]] if isinstance(outer[name], list) else value
        return outer

    def _change_list(self, items, site):
        chance = self._chance
        index, roll = chance.randrange(len(items) + 1), chance.random()
        if items and roll < 0.15:
            chance.shuffle(items)
            return "shuffled"
        if items and roll < 0.35:
            times = chance.choice([1, 1, 2, 30])
            items[index:index] = copy_value([chance.choice(items)] * times)
            return f"got {times} more of an item"
        names = self._inventor.names(site.schema, site.record)
        item = chance.choice(names) if names else self._inventor.child(site.schema, 0, site.record)
        items.insert(index, item)
        return f"got {item!r}"
