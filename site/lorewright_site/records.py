"""The pages that any kind has: a table of its records, and a page for each."""

from collections import Counter
from collections.abc import Iterable

from lorewright.records import Record, Reference
from lorewright.values import ValuePath
from lorewright.wording import plural
from lorewright_site.markup import Child, Html, joined, shortened, tag
from lorewright_site.page import Page
from lorewright_site.parts.fields import Fields
from lorewright_site.parts.tables import add_table
from lorewright_site.site import Site, in_plural, in_words

_MOST_COLUMNS = 5
# More neighbours than this go in a table, which can be filtered and has pages.
_MOST_PILLS = 60
_LONGEST_FIELDS = 40


def listing(site: Site, page: Page, kind: str) -> None:
    records = site.kinds[kind]
    columns = _columns(site, records)

    def row(record: Record) -> list[Child]:
        fields = Fields(site, page, record)
        values = record.value if isinstance(record.value, dict) else {}
        cells = (fields.brief(values[n], (n,)) if n in values else "" for n in columns)
        return [site.link(page, record), *cells]

    page.note(plural(len(records), "record"), ". Choose a column's name to sort by it.")
    add_table(site, page, [in_words(kind), *map(in_words, columns)], map(row, records))


def _columns(site: Site, records: list[Record]) -> list[str]:
    """The commonest fields that tell records apart, with simple values before nested ones."""
    scores: Counter[str] = Counter()
    values: dict[str, set[str]] = {}
    for record in (each for each in records if isinstance(each.value, dict)):
        for name, value in record.value.items():
            if value not in (None, [], {}, site.name(record)):
                scores[name] += 1 if isinstance(value, dict) else 2 if type(value) is list else 3
                if len(values.setdefault(name, set())) < 2:
                    values[name].add(repr(value))
    for name in values:
        if len(values[name]) == 1 and scores[name] >= 3 * len(records):
            scores[name] = 1
    best = {name for name, _ in scores.most_common(_MOST_COLUMNS)}
    return [name for name in values if name in best]


def fields(site: Site, page: Page, record: Record) -> None:
    held = record.value if isinstance(record.value, dict) else {}
    in_the_title = [name for name in ("name", "title") if held.get(name) == page.title]
    page.add(Fields(site, page, record).whole(without=in_the_title))


def neighbours(site: Site, page: Page, record: Record) -> None:
    """What a record uses, and what uses it."""
    uses = ((each.to_record, each) for each in site.references(record))
    _related(site, page, "Uses", ((other, each) for other, each in uses if other))
    _related(site, page, "Used by", ((r.record, r) for r in site.backlinks.get(record, ())))


def origin(page: Page, record: Record) -> None:
    label = [tag("code", record.label), ", written"] if record.label else "Written"
    written = label, " in ", tag("code", record.file), "."
    page.add(tag("footer.lw-note.lw-source", written, data_search_exclude="1"))


def _related(site: Site, page: Page, title: str, links: Iterable[tuple[Record, Reference]]) -> None:
    places: dict[Record, dict[str, None]] = {}
    for other, reference in links:
        places.setdefault(other, {})[_field(reference.path)] = None
    if not places:
        return
    # As a Markdown heading, it would be an empty entry of the search index for every record.
    page.add(tag("h2", title, data_search_exclude="1"))
    if len(places) > _MOST_PILLS:
        rows: list[list[Child]] = [
            [site.link(page, other), in_words(other.kind), joined(where)]
            for other, where in places.items()
        ]
        add_table(site, page, ["Record", "Kind", "Field"], rows)
        return
    kinds: dict[str, list[Html]] = {}
    for other, where in places.items():
        fields = ", ".join(name for name in where if name not in (other.kind, "links"))
        named = tag("small", shortened(fields, _LONGEST_FIELDS))
        kinds.setdefault(other.kind, []).append(tag("li", site.link(page, other), " ", named))
    pairs = (
        (tag("dt", in_plural(kind)), tag("dd", tag("ul.lw-pills", items)))
        for kind, items in kinds.items()
    )
    page.add(tag("dl.lw-related", pairs, data_search_exclude="1"))


def _field(path: ValuePath) -> str:
    return next((step for step in path if isinstance(step, str)), "")
