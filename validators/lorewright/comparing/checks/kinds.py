"""Packs, kinds and their settings: what is read at all, and what it is held to."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from lorewright.comparing.checks.easing import Easing, changed, weaker, within
from lorewright.comparing.checks.schemas import eased_schemas
from lorewright.comparing.checks.targets import eased_target
from lorewright.comparing.fields import is_same
from lorewright.faults import Place
from lorewright.pipeline.discover import discover
from lorewright.project import files
from lorewright.project.kind import Kind
from lorewright.project.loading import Project
from lorewright.project.settings import Setting
from lorewright.values import Value, as_list
from lorewright.wording import listing, quote

# Any other setting that differs is reported as changed, so that a new one is never overlooked.
_PROJECT_SETTINGS = {
    *("version", "packs", "content", "kinds", "rules", "severity", "waivers", "ignore", "external")
}
_KIND_SETTINGS = {"files", "exclude", "builtin", "refs", "schema", "fileSchema", "ordered"}


def eased_settings(old: Project, new: Project) -> list[Easing]:
    # Files that were read, that are still there, and that no kind claims now.
    unread = sorted(n for n in discover(old).claimed - discover(new).claimed if new.tree.entry(n))
    found = list(_eased_settings(old, new, unread))
    is_explained = any(each.is_weaker and each.sort in ("glob", "kind", "pack") for each in found)
    if unread and not is_explained:
        # Wildcards pass over a folder that has come to look like another project, or a bundle.
        found.append(weaker("glob", f"no kind reads {listing(unread)} any more"))
    return found


def _eased_settings(old: Project, new: Project, unread: list[str]) -> Iterator[Easing]:
    kept = {pack.name for pack in new.packs}
    for name in _added(new.settings.value.get("packs"), old.settings.value.get("packs")):
        yield weaker("pack", f"the pack {quote(name)} is no longer used, nor are its rules")
    if ignored := _uncovered(new.ignored, _with_contents(old.ignored)):
        message = f"`ignore` now also has {listing(ignored)}"
        yield weaker("glob", message, _place(new.settings, "ignore"))
    if bundles := _added(old.settings.value.get("external"), new.settings.value.get("external")):
        message = f"references may now also name what is in {listing(bundles)}"
        yield weaker("reference", message, _place(new.settings, "external"))
    yield from _other_settings(old.settings, new.settings, _PROJECT_SETTINGS)
    dropped = {kind.name for pack in old.packs if pack.name not in kept for kind in pack.kinds}
    if old.content != new.content:
        globs = [glob for kind in old.kinds.values() if kind.from_pack for glob in kind.globs]
        message = f"the content folder is now {quote(new.content)}, not {quote(old.content)}"
        yield _moved(message, _lost(globs, old, unread), _place(new.settings, "content"))
    for name, kind in old.kinds.items():
        if name in new.kinds:
            now = new.kinds[name]
            lost = _lost(kind.globs, old, unread)
            found = [*_eased_files(kind, now, lost), *_eased_kind(kind, now)]
            yield from within(
                f"the kind {quote(name)}", found, now.entry.key.place if now.entry else None
            )
        elif kind.entry and name not in dropped:
            yield weaker("kind", f"the kind {quote(name)} is removed, and its checks with it")


def _written(setting: Setting | None) -> dict[str, Value]:
    return dict(setting.value) if setting else {}


def _place(setting: Setting | None, field: str) -> Place | None:
    return setting[field].key.place if setting and field in setting.value else None


def _added(before: Value, after: Value) -> list[str]:
    known = set(map(str, as_list(before or [])))
    return [each for each in map(str, as_list(after or [])) if each not in known]


def _other_settings(old: Setting | None, new: Setting | None, known: set[str]) -> Iterator[Easing]:
    before, after = _written(old), _written(new)
    for name in {**before, **after}:
        if name not in known and not is_same(before.get(name), after.get(name)):
            was, now = (quote(e[name]) if name in e else "unset" for e in (before, after))
            yield changed("setting", f"{quote(name)} was {was}, and is {now}", _place(new, name))


def _eased_kind(old: Kind, new: Kind) -> Iterator[Easing]:
    before, after = _written(old.entry), _written(new.entry)
    if "builtin" in after and (ids := _added([*old.builtin], [*new.builtin])):
        message = f"`builtin` now also has {listing(ids)}, which need no record"
        yield weaker("builtin", message, _place(new.entry, "builtin"))
    for selector, target in before.get("refs", {}).items():
        name = f"the reference {quote(selector)}"
        if new.entry and selector in after.get("refs", ()):
            setting = new.entry["refs"][selector]
            yield from within(name, eased_target(target, setting.value), setting.key.place)
        else:
            yield weaker("reference", f"{name} is no longer checked")
    if "schema" in before and "schema" not in after:
        yield weaker("schema", "its schema is removed")
    elif "schema" in before:
        yield from eased_schemas(old.schemas[-1:], new.schemas[-1:])
    if old.file_schema and not new.file_schema:
        yield weaker("schema", "its files have no `fileSchema` any more")
    elif old.file_schema and new.file_schema and "fileSchema" in {**before, **after}:
        found = eased_schemas([old.file_schema], [new.file_schema])
        yield from within("its `fileSchema`", found, None)
    yield from _other_settings(old.entry, new.entry, _KIND_SETTINGS)


def _eased_files(old: Kind, new: Kind, lost: list[str]) -> Iterator[Easing]:
    before, after = _written(old.entry), _written(new.entry)
    globs = new.entry["exclude"].globs() if new.entry and "exclude" in after else []
    if excluded := _uncovered(globs, _with_contents(old.excluded)):
        message = f"`exclude` now also has {listing(excluded)}"
        yield weaker("glob", message, _place(new.entry, "exclude"))
    # A glob that finds nothing beside the project file is tried in the content folder.
    has_moved = old.files_setting and list(old.globs) != list(new.globs)
    is_rewritten = before.get("files") != after.get("files")
    if (has_moved or is_rewritten) and _uncovered(old.globs, new.globs):
        was, now = (listing(each.globs) or "nothing" for each in (old, new))
        place = _place(new.entry, "files")
        if lost or _uncovered(new.globs, old.globs):
            yield _moved(f"`files` was {was}, and is {now}", lost, place)
        else:
            yield weaker("glob", f"`files` is narrower: it was {was}, and is {now}", place)


def _lost(globs: Sequence[str], old: Project, unread: list[str]) -> list[str]:
    matches = {name for glob in globs for name in old.tree.glob(glob)} if unread else set()
    return [name for name in unread if name in matches]


def _moved(message: str, lost: list[str], place: Place | None) -> Easing:
    if lost:
        return weaker("glob", f"{message}, which leaves out {listing(lost)}", place)
    return changed("glob", message, place)


def _with_contents(globs: Sequence[str]) -> list[str]:
    return [*globs, *(f"{glob}/**" for glob in globs)]


def _uncovered(globs: Sequence[str], others: Sequence[str]) -> list[str]:
    """Those that may match a file which none of the others does."""
    return [glob for glob in globs if not any(_covers(other, glob) for other in others)]


def _covers(wide: str, narrow: str) -> bool:
    """True only where that is certain."""
    inner = narrow.split("/")
    # The numbers of the narrow glob's parts that the wide one's parts so far can stand for.
    counts = {0}
    parts = wide.split("/")
    for part in [*parts, "*"] if parts[-1] == "**" and inner[-1] != "**" else parts:
        if part == "**":
            counts |= {
                end
                for start in counts
                for end in range(start, len(inner) + 1)
                if not any(each.startswith(".") for each in inner[start:end])
            }
        else:
            counts = {at + 1 for at in counts if at < len(inner) and _covers_name(part, inner[at])}
    return len(inner) in counts


def _covers_name(wide: str, narrow: str) -> bool:
    if wide == narrow or narrow == "**" or narrow.startswith("."):
        return wide == narrow
    # Only a `*` can stand for another wildcard.
    is_comparable = not files.is_wild(narrow) or not ({"?", "["} & set(wide) or "[" in narrow)
    return is_comparable and fnmatchcase(narrow, wide)
