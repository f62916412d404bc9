"""Runs MkDocs on a source folder."""

import json
import logging
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from lorewright.faults import RefusalError
from lorewright_site.settings import CONFIG

_SEARCH_INDEX = "search/search_index.json"
# With no `site_url`, the first has links that break under a base path, and the others are empty.
_NEED_AN_ADDRESS = ("404.html", "sitemap.xml", "sitemap.xml.gz")


class _Warnings(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def render(source: Path, out: Path) -> None:
    """Strictly: any warning, such as a dead link, is a refusal."""
    if warnings := _run(source, out, is_partial=False):
        raise RefusalError(f"MkDocs found {len(warnings)} at fault: {' / '.join(warnings[:10])}")


def render_changes(source: Path, out: Path) -> None:
    """Only the files that are newer than their output. The menu must be as it was."""
    earlier = json.loads((out / _SEARCH_INDEX).read_bytes())["docs"]
    _run(source, out, is_partial=True)
    # MkDocs has now indexed only the pages that it built.
    index = json.loads((out / _SEARCH_INDEX).read_bytes())
    rebuilt = {_page_of(entry["location"]) for entry in index["docs"]}
    kept = [entry for entry in earlier if _page_of(entry["location"]) not in rebuilt]
    index["docs"] += [entry for entry in kept if (out / _page_of(entry["location"])).exists()]
    (out / _SEARCH_INDEX).write_text(json.dumps(index), encoding="utf-8")


def _page_of(location: str) -> str:
    return location.partition("#")[0]


def _run(source: Path, out: Path, is_partial: bool) -> list[str]:
    logger, warnings = logging.getLogger("mkdocs"), _Warnings()
    logger.addHandler(warnings)
    try:
        build(load_config(str(source / CONFIG), site_dir=str(out)), dirty=is_partial)
    except MkDocsException as error:
        raise RefusalError(
            f"MkDocs failed: {' / '.join([*warnings.messages, str(error)])}"
        ) from None
    finally:
        logger.removeHandler(warnings)
    for name in _NEED_AN_ADDRESS:
        (out / name).unlink(missing_ok=True)
    return warnings.messages
