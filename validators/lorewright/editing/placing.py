"""Where a new record goes: beside its kind's last one, or else where the kind's settings look."""

import re
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from lorewright.editing.names import refuse_bad_file_name
from lorewright.faults import RefusalError
from lorewright.pipeline.run import Run
from lorewright.project import files
from lorewright.project.kind import Kind
from lorewright.reading.source import known_format
from lorewright.records import Record
from lorewright.values import Step, ValuePath
from lorewright.wording import quote


class Placer:
    def __init__(self, run: Run, kind: Kind, name: str) -> None:
        self._run, self._kind, self._name = run, kind, name
        self._project = run.content.project
        self._home = home_of(self._project.kinds, kind)
        self._others = [each for each in run.content.shelves[kind.name].records if not each.spans]

    def format(self, file: str) -> str | None:
        return self._home.format or known_format(file)

    def is_claimed(self, file: str) -> bool:
        return any(file in self._project.tree.glob(glob) for glob in self._home.globs)

    def file(self, wish: str | None) -> str:
        # A project that moves a pack's kind has no use for the pack's own folders.
        if wish and not self._kind.files_setting:
            return files.join(self._project.content, wish)
        globs, tree = self._home.globs, self._project.tree
        if not globs:
            raise RefusalError(f"the kind {quote(self._kind.name)} has no `files` to write in")
        last = self._others[-1] if self._others else None
        if last and self._shares_its_file(last):
            return last.file
        if last is None:
            present = [
                name for glob in globs for name in tree.glob(glob) if name in self._run.sources
            ]
            is_for_many = self._home.records or self._home.sorting or not files.is_wild(globs[0])
            return present[0] if present and is_for_many else self._named(globs[0], None)
        wild = sorted(filter(files.is_wild, globs), key=lambda g: last.file not in tree.glob(g))
        if not wild:
            raise RefusalError(
                f"there is already a {self._kind.name}, in {last.file}, and no room for more"
            )
        return self._named(wild[0], PurePosixPath(last.file))

    def path(self, file: str) -> tuple[int, ValuePath]:
        """A document of the file, and the record's path in it. 0 stands for the end of a list."""
        source = self._run.sources.get(file)
        beside = next((each for each in reversed(self._others) if each.source is source), None)
        if beside and beside.base and self._shares_its_file(beside):
            return beside.document, (*beside.base[:-1], self._last_step(beside))
        documents = source.documents if source else []
        document, selector = max(0, len(documents) - 1), self._home.records
        if selector is None:
            is_list = bool(documents) and type(documents[document]) is list
            is_fixed = file in self._home.globs and bool(self._kind.id_fields) and not beside
            is_usual = not beside and any(each.base for each in self._others[-1:])
            return document, (0,) if is_list or is_fixed or is_usual else ()
        if selector.segments is None:
            message = f"the `records` of the kind {quote(self._kind.name)} has a filter"
            raise RefusalError(f"{message}, so write the first record of {file} by hand")
        steps: list[Step] = [0 if each.step is None else each.step for each in selector.segments]
        like = self._others[-1] if self._others else None
        if selector.ends_in_name:
            return document, (*steps, *([] if like and len(like.base) == len(steps) else [0]))
        has_keys = self._kind.id_fields is None or selector.text.endswith(".*")
        last = self._last_step(like) if like else self._name if has_keys else 0
        return document, (*steps[:-1], last)

    def _last_step(self, like: Record) -> Step:
        return 0 if isinstance(like.base[-1], int) else self._name

    def _shares_its_file(self, record: Record) -> bool:
        """Whether its file is laid out to hold several."""
        if record.base and isinstance(record.base[-1], str):
            return not (self._home.records and self._home.records.ends_in_name)
        is_named_by_file = self._kind.id_fields is None
        return not is_named_by_file and bool(record.base or len(record.source.documents) > 1)

    def _named(self, glob: str, like: PurePosixPath | None) -> str:
        """A file that the glob matches, with the id in place of its wildcards."""
        stem = re.sub(r"[^\w-]+", "-", self._name).strip("-")[:60] or "new"
        selector = self._home.records
        folder, _, base = glob.replace("**/", "").replace("**", "*").rpartition("/")
        is_any_name = "*" in base.rpartition(".")[0] or base == "*"
        suffix = like.suffix if like else f".{self._home.format or 'yaml'}"
        base = base.removesuffix(".*") + suffix if base.endswith(".*") or base == "*" else base
        if self._kind.id_fields is None and not (selector and selector.ends_in_wildcard):
            refuse_bad_file_name(self._name)
            wanted, dot, extension = base.rpartition(".")
            if not fnmatchcase(self._name, wanted):
                message = f"a {self._kind.name}'s id is its file's name, which must match"
                raise RefusalError(f"{message} {quote(wanted)}")
            base = files.escape(self._name) + dot + extension
        if like and is_any_name and "*" in folder:
            folder = files.escape(like.parent.as_posix())
        pieces = re.split(r"(\[.[^\]]*\]|[*?])", files.join(folder, base))
        pieces[1::2] = [{"*": stem, "?": "a"}.get(each) or each[1] for each in pieces[1::2]]
        return "".join(pieces)


def home_of(kinds: dict[str, Kind], kind: Kind) -> Kind:
    """The entry that says where its records are. With `kindFrom`, that is another."""
    mixed = (each for each in kinds.values() if each.sorting and kind.tags and not kind.globs)
    return kind.sorted_from or next(mixed, kind)
