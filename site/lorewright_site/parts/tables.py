"""Tables. A long one is spread over several pages, and is still sorted and filtered as a whole."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lorewright_site.markup import Child, Html, as_script, html, tag
from lorewright_site.page import Page
from lorewright_site.site import Site

ROWS_A_PAGE = 200
_FEWEST_FILTERED = 12


class Row(NamedTuple):
    cells: Sequence[Child]
    # The button of the table's filter that shows it.
    group: str | None = None


def plain_table(columns: Sequence[str], rows: Iterable[Sequence[Child]]) -> Html:
    body = [_row(Row(cells)) for cells in rows]
    return tag("div.lw-scroll", tag("table.lw-table", _head(columns), tag("tbody", body)))


def add_table(
    site: Site,
    page: Page,
    columns: Sequence[str],
    rows: Iterable[Row | list[Child]],
    groups: Sequence[str] = (),
    is_searched: bool = False,
) -> None:
    """A sortable table. Pages for the rows that do not fit lie beside `page`, at its depth.

    Most tables repeat what other pages say, and so are left out of the search.
    """
    listed = [row if isinstance(row, Row) else Row(row) for row in rows]
    body = [_row(row) for row in listed]
    starts = range(0, len(body), ROWS_A_PAGE)
    pages, all_rows = [page], None
    if len(starts) > 1:
        stem = f"rows-{len(page.files) + 1}"
        page.files[f"{stem}.js"] = as_script("lorewrightRows", body)
        all_rows = page.file_url(f"{page.path}/{stem}.js")
        for number in range(2, len(starts) + 1):
            pages.append(site.new_page(f"{page.path}.{stem}.{number}", page.title))
            pages[-1].trail((page.path, "First page"))
            pages[-1].is_searched = False
    controls = _controls(listed, groups) if groups or len(body) >= _FEWEST_FILTERED else None
    for each, start in zip(pages, starts, strict=False):
        shown = tag("tbody", body[start : start + ROWS_A_PAGE])
        table = tag("table.lw-table", _head(columns), shown, data_search_exclude=not is_searched)
        others = pager(each, pages) if all_rows else None
        parts = controls, tag("div.lw-scroll", table), others
        each.add(tag("div.lw-listing", parts, data_all_rows=all_rows, data_most=ROWS_A_PAGE))


def _head(columns: Sequence[str]) -> Html:
    return tag("thead", tag("tr", (tag("th", name, scope="col") for name in columns)))


def _row(row: Row) -> Html:
    cells = (tag("td.lw-number" if type(c) in (int, float) else "td", c) for c in row.cells)
    return tag("tr", cells, data_group=row.group)


def _controls(rows: Sequence[Row], groups: Sequence[str]) -> Html:
    def button(name: str, group: str, count: int) -> Html:
        label = html(name, " ", tag("span.lw-count", count))
        pressed = "false" if group else "true"
        return tag("button.lw-chip", label, type="button", data_group=group, aria_pressed=pressed)

    buttons = [button(name, name, sum(row.group == name for row in rows)) for name in groups]
    chips = tag("div.lw-chips", button("All", "", len(rows)), buttons) if groups else None
    box = tag("input.lw-filter", type="search", placeholder="Filter", aria_label="Filter the table")
    status = tag("span.lw-note", role="status")
    return tag("form.lw-controls", chips, box, status, data_search_exclude="1")


def pager(page: Page, pages: Sequence[Page]) -> Html:
    here = pages.index(page)
    near = {0, len(pages) - 1, *range(max(0, here - 3), min(len(pages), here + 4))}
    links = (
        tag("strong", n + 1, aria_current="page") if n == here else page.link(pages[n].path, n + 1)
        for n in sorted(near)
    )
    return tag("nav.lw-pager", "Page", links, aria_label="Pages", data_search_exclude="1")
