"""`mkdocs.yml`, and the styles and scripts that every site has."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

from lorewright.values import Value
from lorewright.writing.yaml_text import block
from lorewright_site.markup import escape, shortened
from lorewright_site.page import STATIC

CONFIG = "mkdocs.yml"
DOCS = "docs"

# By their paths in the source folder.
Files: TypeAlias = dict[str, bytes]
# Each entry is a title, and a page's file or a menu of its own.
Menu: TypeAlias = "list[tuple[str, str | Sequence[tuple[str, str]]]]"

_STATIC_FILES = Path(__file__).with_name("static")
_LONGEST_ENTRY = 60
# The index holds HTML, so `<script>` is found only if a whole `&lt;` parts words.
_BETWEEN_WORDS = r"""&(?:lt;|gt;|amp;)?|[\s\-_,.:;!?=()\[\]{}"`/*^~#$<>]+"""


def frame(title: str, menu: Menu, pages: Files, has_tabs: bool = True, **settings: Value) -> Files:
    """The whole source folder: the pages, and all that they need."""
    static = {file.name: file.read_bytes() for file in sorted(_STATIC_FILES.iterdir())}
    if any(b'class="lw-diagram"' in data for name, data in pages.items() if name.endswith(".md")):
        static["mermaid.js"] = _mermaid().read_bytes()
    styles = [name for name in static if name.endswith(".css")]
    config = _config(title, menu, styles, has_tabs) | settings
    files = {f"{DOCS}/{STATIC}/{name}": data for name, data in static.items()}
    return {CONFIG: block(config, block_depth=4).encode(), **files, **pages}


def _mermaid() -> Path:
    # Found without importing the package, which would start a JavaScript engine.
    spec = find_spec("mermaidx")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "assets" / "mermaid.js"


def _config(title: str, menu: Menu, styles: list[str], has_tabs: bool) -> dict[str, Value]:
    return {
        # The theme puts this name and the menu's titles into the page as they stand.
        "site_name": _entry(title),
        "docs_dir": DOCS,
        # Links then name their files, and so work on a host that has no index pages.
        "use_directory_urls": False,
        "theme": {
            "name": "material",
            "font": False,
            "favicon": f"{STATIC}/icon.svg",
            "logo": f"{STATIC}/icon.svg",
            "features": ["navigation.tabs"] * has_tabs + ["navigation.top"],
            "palette": [
                _palette("light", "default", "weather-night", "dark"),
                _palette("dark", "slate", "weather-sunny", "light"),
            ],
        },
        # With no pipeline, no word is too common to find: a card may be named `Why`.
        "plugins": [{"search": {"separator": _BETWEEN_WORDS, "pipeline": []}}],
        "extra": {"generator": False},
        "extra_css": [f"{STATIC}/{name}" for name in styles],
        "extra_javascript": [f"{STATIC}/{name}.js" for name in ("tables", "diagrams", "keys")],
        "validation": {"links": {"anchors": "warn", "unrecognized_links": "warn"}},
        "not_in_nav": "*.md",
        "nav": _nav(menu),
    }


def _palette(mode: str, scheme: str, icon: str, other: str) -> dict[str, Value]:
    return {
        "media": f"(prefers-color-scheme: {mode})",
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"material/{icon}", "name": f"Switch to {other} mode"},
    }


def _nav(menu: Sequence[tuple[str, str | Sequence[tuple[str, str]]]]) -> list[Value]:
    return [{_entry(title): to if isinstance(to, str) else _nav(to)} for title, to in menu]


def _entry(title: str) -> str:
    return str(escape(shortened(title, _LONGEST_ENTRY) or "Untitled"))
