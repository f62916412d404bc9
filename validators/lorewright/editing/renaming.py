"""Plans a rename. It writes nothing, so it serves over unsaved text too: see `unsaved`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from lorewright.diagnostics import Diagnostic, Location
from lorewright.editing import mentions, settings_with_ids
from lorewright.editing.changes import BlockedError, Change, new_diagnostics
from lorewright.editing.names import refuse_bad_file_name, refuse_bad_id
from lorewright.editing.proofreading import Proof
from lorewright.editing.rewriting import Rewriter, Spot, spot_of
from lorewright.faults import Place, RefusalError
from lorewright.pipeline.expand import ID_SEPARATOR
from lorewright.pipeline.run import Run
from lorewright.project import files
from lorewright.records import Record, Reference
from lorewright.relations import Relations
from lorewright.values import as_id
from lorewright.wording import listing, quote


@dataclass(frozen=True)
class Renaming:
    change: Change
    # The new id of the record, and of those whose ids are made from it.
    ids: dict[Record, str]
    # What `validate` would newly report. Errors here are the caller's to refuse.
    diagnostics: list[Diagnostic]
    # Where the old id would still stand in some text, and the files that have it in their names.
    mentions: list[Location]
    named_files: list[str]


def plan_rename(run: Run, record: Record, new: str) -> Renaming:
    """Raises RefusalError for a wrong id, BlockedError for what cannot be rewritten, and
    ProjectError if the project file would no longer load.
    """
    refuse_bad_id(run.content, record.kind, new, renamed=record)
    planner = _Planner(run)
    planner.write_id(record, new)
    old, followers = str(record.id), {record: new}
    while True:
        for each, name in followers.items():
            planner.follow(each, name)
        change = planner.change()
        if faults := list(mentions.in_broken_content(run, old, change, planner.rewriter.spots)):
            raise BlockedError(faults)
        with change.tried(run.content.project.root) as after:
            proof = Proof(run, after, change, planner.rewriter)
            if followers := planner.followers(proof):
                continue
            if faults := proof.faults(planner.ids):
                raise BlockedError(faults)
            return Renaming(
                change,
                planner.ids,
                new_diagnostics(run, after, change),
                list(mentions.in_text(after, old, change)),
                mentions.in_file_names(after, old, change),
            )


class _Planner:
    def __init__(self, run: Run) -> None:
        self.rewriter = Rewriter()
        self.ids: dict[Record, str] = {}
        self._run = run
        self._content = run.content
        self._relations = run.content.once(Relations)
        self._moves: dict[str, str] = {}
        self._reference_spots: set[Spot] = set()

    def write_id(self, record: Record, new: str) -> None:
        old, fields = str(record.id), self._id_fields(record)
        is_from_file = (
            record.at().span == (0, 0) if record.spans else not (fields or _has_key(record))
        )
        if is_from_file:
            self._move_by_stem(record, new)
        elif len(fields) < 2:
            self.rewriter.name(record.at(), old, new)
        else:
            for field, part in self._parts(record, new).items():
                if part != as_id(record[field]):
                    self.rewriter.name(record.at(field), str(record[field]), part)

    def follow(self, record: Record, new: str) -> None:
        """Rewrites whatever names a record whose own id is already dealt with."""
        self.ids[record] = new
        parts: dict[str | None, str] = {None: new}
        parts.update(self._parts(record, new).items())
        for duplicate in self._content.shelves[record.kind].duplicates:
            if duplicate.id == record.id:
                message = f"the {record.kind} {quote(record.id)} is defined twice"
                self.rewriter.block(duplicate.at(), message, "first give this one another id")
        for reference in self._relations.users(record):
            if (name := parts.get(reference.target.field, reference.name)) != reference.name:
                self._rewrite(reference, name)
        self._follow_assets(str(record.id), new)
        settings_with_ids.rewrite_id(self._content, self.rewriter, record, new)

    def change(self) -> Change:
        settings_with_ids.rewrite_files(self._content.project, self.rewriter, self._moves)
        edits = self.rewriter.edits()
        if self.rewriter.obstacles:
            raise BlockedError(self.rewriter.obstacles)
        return Change(edits, dict(self._moves))

    def followers(self, proof: Proof) -> dict[Record, str]:
        """Records whose id is made of what was rewritten: a reference, or another kind's id."""
        kinds = {record.kind for record in self.ids}
        found = {}
        for record, after in proof.pairs.items():
            if record not in self.ids and after.id and after.id != record.id:
                spots = {spot_of(place) for place in self._id_places(record)}
                is_shared = spots & self.rewriter.spots or record.file in self._moves
                if spots & self._reference_spots or (is_shared and record.kind not in kinds):
                    found[record] = after.id
        return found

    def _rewrite(self, reference: Reference, name: str) -> None:
        if reference.record.writer(reference.path)[0].is_external:
            message = (
                f"this inherits a reference to {quote(reference.name)} from an external bundle"
            )
            self.rewriter.block(reference.place, message, "give that field a value here")
            return
        self._reference_spots.add(spot_of(reference.place))
        self.rewriter.name(reference.place, reference.name, name, reference.target)

    def _follow_assets(self, old: str, new: str) -> None:
        """A word that names both the record and a file, as a class names its portrait."""
        named = [each for each in self._run.assets if each.name == old]
        for reference in named:
            if spot_of(reference.place) in self.rewriter.spots:
                refuse_bad_file_name(new)
                if moved := next(_asset_paths(reference, new), None):
                    self._move(str(reference.to_file), moved, reference.place)
        for reference in named:
            if reference.to_file in self._moves:
                self._rewrite(reference, new)

    def _move_by_stem(self, record: Record, new: str) -> None:
        path = PurePosixPath(record.file)
        bare = record.file.removesuffix(path.suffix)
        # Only a translator's ids, such as a guide's, take in the folders as well.
        for part in new.split("/") if record.spans else [new]:
            refuse_bad_file_name(part)
        if f"/{bare}".endswith(f"/{record.id}"):
            moved = bare.removesuffix(str(record.id)) + new + path.suffix
            self._move(record.file, moved, record.at())
        else:
            message = "the id is made from this file's name"
            self.rewriter.block(record.at(), message, "rename the file by hand")

    def _move(self, old: str, new: str, cause: Place) -> None:
        tree = self._content.project.tree
        folder = PurePosixPath(new).parent.as_posix()
        beside = tree.glob(files.join(files.escape(folder), "*"))
        # Windows and macOS take names that differ only in case for one file.
        if tree.entry(new) or any(n != old and n.casefold() == new.casefold() for n in beside):
            message = f"{old} would become {new}, which is already there"
            self.rewriter.block(cause, message, "choose another id, or move that file away")
        self._moves[old] = new

    def _id_fields(self, record: Record) -> list[str]:
        fields = list(self._content.project.kinds[record.kind].id_fields or ())
        return fields if not record.id_field or record.id_field in fields else [record.id_field]

    def _id_places(self, record: Record) -> list[Place]:
        return [record.at(field) for field in self._id_fields(record)] or [record.at()]

    def _parts(self, record: Record, new: str) -> dict[str, str]:
        fields = self._id_fields(record)
        if len(fields) < 2:
            return dict.fromkeys(fields, new)
        parts = new.split(ID_SEPARATOR, len(fields) - 1)
        if len(parts) < len(fields) or not all(parts):
            form = quote(ID_SEPARATOR.join(fields))
            raise RefusalError(f"a {record.kind}'s id is its {listing(fields)}: write it as {form}")
        return dict(zip(fields, parts, strict=True))


def _has_key(record: Record) -> bool:
    return bool(record.base) and isinstance(record.base[-1], str)


def _asset_paths(reference: Reference, new: str) -> Iterator[str]:
    file = str(reference.to_file)
    for found in reversed(list(re.finditer(re.escape(reference.name), file))):
        marked = file[: found.start()] + "\0" + file[found.end() :]
        globs = (glob.replace("**/", "*").replace("{}", "\0") for glob in reference.target.assets)
        if any(fnmatchcase(marked, glob) for glob in globs):
            yield marked.replace("\0", new)
