"""From a folder of data to a project, step by step."""

from dataclasses import dataclass, field
from pathlib import Path

from lorewright.inferring import namespaces
from lorewright.inferring.asset_links import AssetLinker
from lorewright.inferring.drafts import Draft
from lorewright.inferring.foreign_keys import foreign_keys
from lorewright.inferring.grouping import group, place_broken
from lorewright.inferring.identity import identify
from lorewright.inferring.linking import find_links, unlinked
from lorewright.inferring.links import Link, Slot
from lorewright.inferring.mixed import mixed_kinds
from lorewright.inferring.naming import kind_name
from lorewright.inferring.own_schemas import adopt_schemas
from lorewright.inferring.placing import Declaration, place
from lorewright.inferring.profiling import profile
from lorewright.inferring.rekeying import as_map_by_id, with_keys_as_references
from lorewright.inferring.respellings import Respelling, respellings
from lorewright.inferring.sections import Layout, sections_of
from lorewright.inferring.survey import Survey, survey
from lorewright.inferring.texts import Texts, count_texts
from lorewright.project.files import FileTree
from lorewright.reading.source import known_format

_MOST_LOOSE_FILES = 8


@dataclass
class Inference:
    survey: Survey
    drafts: list[Draft]
    declarations: list[Declaration] = field(default_factory=list)
    # What the user should know, and no other line says.
    notes: list[str] = field(default_factory=list)
    respelt: list[Respelling] = field(default_factory=list)
    # Places that are no reference, and no guess at one.
    unlinked: list[Slot] = field(default_factory=list)


def infer(root: Path, adopts_schemas: bool = True) -> Inference:
    """Only reads. With no drafts, the folder holds no data."""
    found = survey(FileTree(root))
    texts = count_texts(found.data)
    drafts = _kinds(found, texts)
    notes = list(adopt_schemas(found, drafts)) if adopts_schemas else []

    of_records = [each for draft in drafts for each in namespaces.of_records(draft)]
    # The largest kind that has each name.
    by_size = sorted(of_records, key=lambda each: len(each.names))
    ids = {name: each for each in by_size for name in each.names}
    for draft in drafts:
        has_fields = bool(draft.id_field) or bool(draft.mixed_in)
        has_fields |= draft.layout in (Layout.ROWS, Layout.REST)
        draft.shape = profile(draft.values, ids, has_fields, merges=bool(draft.inheritance))

    assets = AssetLinker(found.names, {source.name for source in found.data}, texts.anywhere)
    links = find_links(drafts, of_records, assets, texts.anywhere)
    drafts = _in_use(drafts, links)
    links = [each for each in links if each.slot.draft in drafts]
    others = unlinked(drafts, links)
    respelt = list(respellings(others, of_records))
    for each in respelt:
        for shape in each.slot.shapes:
            shape.spellings, shape.spelt_from = each.choices, each.target.noun
    links = [each for each in links if not each.slot.shapes[0].spellings]
    guessed = {each.slot.shapes[0] for each in links}
    others = [s for s in others if s.shapes[0] not in guessed and not s.shapes[0].spellings]
    return Inference(found, drafts, place(links), notes, respelt, others)


def _kinds(found: Survey, texts: Texts) -> list[Draft]:
    sections = sections_of(found.data, texts.anywhere)
    drafts = mixed_kinds(sections)
    sorted_by_field = set(drafts[0].sections if drafts else ())
    rest = [each for each in sections if each not in sorted_by_field]
    taken = [name for draft in drafts for name in (draft.name, *draft.tags)]
    grouped = group(rest, found.tree.root.name, taken)
    drafts += [as_map_by_id(draft, texts.as_value) for draft in grouped]
    for draft in drafts:
        if not draft.kind_from:
            draft.foreign_keys = foreign_keys(draft, drafts)
            identify(draft, texts.anywhere)
    drafts = with_keys_as_references(drafts)
    place_broken(drafts, found.broken)
    return drafts


def _in_use(drafts: list[Draft], links: list[Link]) -> list[Draft]:
    """Parts of records, and values beside them, are kinds only where a reference needs that."""
    named = {each.draft: None for link in links for each in link.targets}
    naming = {link.slot.draft for link in links if link.verdict.is_sure}
    kept = [d for d in drafts if d.layout is not Layout.REST or d in named or d in naming]
    for part in named:
        if whole := part.inside:
            if part.name == whole.name and not whole.has_ids:
                whole.name = kind_name(f"{part.name}-group", [each.name for each in kept])
            part.name = kind_name(part.name, [each.name for each in kept], whole.name)
            kept.insert(kept.index(whole) + 1, part)
    return _with_loose_files_together(kept, {*named, *naming})


def _with_loose_files_together(drafts: list[Draft], linked: set[Draft]) -> list[Draft]:
    """Many files that are like no other, and name nothing, would drown the rest."""
    loose = [
        draft
        for draft in drafts
        if draft.layout is Layout.FILE and len(draft.values) == 1 and draft not in linked
        if known_format(draft.sources[0].name) and not (draft.own_schema or draft.mixed_in)
    ]
    if len(loose) <= _MOST_LOOSE_FILES:
        return drafts
    kept = [draft for draft in drafts if draft not in loose]
    name = kind_name("other", [draft.name for draft in kept])
    sections = [section for draft in loose for section in draft.sections]
    note = "nothing links these, so they only have to parse"
    return [*kept, Draft(name, sections, [each.values[0] for each in sections], id_note=note)]
