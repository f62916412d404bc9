"""The index of references, by where they are written and by what they name."""

from lorewright.content import Content
from lorewright.project.targets import Target
from lorewright.records import Record, Reference
from lorewright.values import ValuePath, as_id, as_list, children


class Links:
    """Get it with `content.once(Links)`. Each part is worked out on first use."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._under: dict[Record, dict[ValuePath, list[Reference]]] = {}
        self._naming: dict[str, dict[Record, list[Reference]]] = {}
        self._parts: dict[tuple[Record, Target], dict[str, ValuePath]] = {}

    def within(self, record: Record, path: ValuePath) -> list[Reference]:
        """The references that are written at or under a path."""
        if not path:
            return self._content.references(record)
        if record not in self._under:
            index = self._under[record] = {}
            for reference in self._content.references(record):
                for depth in range(1, len(reference.path) + 1):
                    index.setdefault(reference.path[:depth], []).append(reference)
        return self._under[record].get(path, [])

    def naming(self, record: Record, kind: str) -> list[Reference]:
        """The references to a record from those of one kind, sound or not."""
        if kind not in self._naming:
            index = self._naming[kind] = {}
            for user in self._content.shelves[kind].records:
                for reference in self._content.references(user):
                    if reference.to_record:
                        index.setdefault(reference.to_record, []).append(reference)
        return self._naming[kind].get(record, [])

    def parts(self, record: Record, target: Target) -> dict[str, ValuePath]:
        """What each local name stands for: the map that holds it, or the value under its key."""
        if (record, target) not in self._parts:
            parts = self._parts[record, target] = {}
            for selector in target.local:
                for path, value in selector.find(record.value):
                    if selector.ends_in_wildcard and isinstance(path[-1], str):
                        parts.setdefault(path[-1], path)
                    elif isinstance(value, dict):
                        parts |= {str(key): (*path, key) for key, _ in children(value)}
                    else:
                        holder = path[:-1] if len(path) > 1 else path
                        for name in filter(None, map(as_id, as_list(value))):
                            parts.setdefault(name, holder)
        return self._parts[record, target]
