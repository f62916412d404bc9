"""From a folder of data to a project, step by step."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from lorewright.inferring import namespaces
from lorewright.inferring.asset_links import AssetLinker
from lorewright.inferring.drafts import Draft
from lorewright.inferring.grouping import group, place_broken
from lorewright.inferring.identity import count_texts, identify
from lorewright.inferring.linking import find_links
from lorewright.inferring.mixed import mixed_kinds
from lorewright.inferring.naming import kind_name
from lorewright.inferring.own_schemas import adopt_schemas
from lorewright.inferring.placing import Declaration, place
from lorewright.inferring.profiling import profile
from lorewright.inferring.sections import Layout, sections_of
from lorewright.inferring.survey import Survey, survey
from lorewright.project.files import FileTree


@dataclass
class Inference:
    survey: Survey
    drafts: list[Draft]
    declarations: list[Declaration] = field(default_factory=list)
    # What the user should know, and no other line says.
    notes: list[str] = field(default_factory=list)


def infer(root: Path) -> Inference:
    """Only reads. With no drafts, the folder holds no data."""
    found = survey(FileTree(root))
    texts = count_texts(source.documents for source in found.data)
    drafts = _kinds(found, texts)
    notes = list(adopt_schemas(found, drafts))

    of_records = [each for draft in drafts for each in namespaces.of_records(draft)]
    ids = {name for each in of_records for name in each.names}
    for draft in drafts:
        has_fields = bool(draft.id_field or draft.mixed_in) or draft.layout is Layout.ROWS
        draft.shape = profile(draft.values, ids, has_fields, merges=bool(draft.inheritance))

    assets = AssetLinker(found.names, {source.name for source in found.data}, texts)
    links = find_links(drafts, of_records, assets, texts)
    for link in links:
        for part in (each.draft for each in link.targets if each.draft not in drafts):
            assert part.inside is not None
            if part.name == part.inside.name and not part.inside.has_ids:
                part.inside.name = kind_name(f"{part.name}-group", [each.name for each in drafts])
            part.name = kind_name(part.name, [each.name for each in drafts], part.inside.name)
            drafts.insert(drafts.index(part.inside) + 1, part)
    return Inference(found, drafts, place(links), notes)


def _kinds(found: Survey, texts: Counter[str]) -> list[Draft]:
    sections = sections_of(found.data)
    drafts = mixed_kinds(sections)
    sorted_by_field = set(drafts[0].sections if drafts else ())
    rest = [each for each in sections if each not in sorted_by_field]
    taken = [name for draft in drafts for name in (draft.name, *draft.tags)]
    drafts += group(rest, found.tree.root.name, taken)
    for draft in drafts:
        if not draft.kind_from:
            identify(draft, texts)
    place_broken(drafts, found.broken)
    return drafts
