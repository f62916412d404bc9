"""lorewright's own manual, as a site: `python -m lorewright_site.manual`, in a clone."""

import re
import sys
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.project.files import OUTPUT_FOLDER
from lorewright_site.output import write_site
from lorewright_site.parts.diagrams import diagram
from lorewright_site.settings import DOCS, Files, Menu, frame

_LINKED_PAGE = re.compile(r"\]\(docs/([\w-]+\.md)")
_FRAGMENT = re.compile(r"(\]\((?:[\w-]+\.md)?#)([\w-]+)")
_MERMAID = re.compile(r"^```mermaid\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def manual(root: Path) -> Files:
    """The README is the home page, and its table of pages gives the menu's order."""
    readme = (root / "README.md").read_text(encoding="utf-8")
    pages = {"index.md": readme.replace("](docs/", "](").replace("](LICENSE)", "](licence.md)")}
    for file in sorted((root / "docs").glob("*.md")):
        pages[file.name] = file.read_text(encoding="utf-8").replace("](../README.md", "](index.md")
    pages["licence.md"] = "# Licence\n\n" + (root / "LICENSE").read_text(encoding="utf-8")
    listed = _LINKED_PAGE.findall(readme.partition("\n## Manual")[2])
    menu: Menu = [("Home", "index.md")]
    for name in dict.fromkeys([*listed, *pages]):
        heading = re.search("^# (.+)", pages.get(name, ""), re.MULTILINE)
        if heading and name != "index.md":
            menu.append((heading[1].replace("`", ""), name))
    files = {f"{DOCS}/{name}": _for_mkdocs(text).encode() for name, text in pages.items()}
    files |= {f"{DOCS}/images/{f.name}": f.read_bytes() for f in (root / "docs").glob("images/*")}
    # pymdownx.superfences also takes the code blocks that lie within lists.
    extensions = ["pymdownx.highlight", "pymdownx.superfences", {"toc": {"permalink": True}}]
    return frame("lorewright manual", menu, files, has_tabs=False, markdown_extensions=extensions)


def _for_mkdocs(text: str) -> str:
    # In the name of a heading such as `validate --watch`, only GitHub keeps every hyphen.
    text = _FRAGMENT.sub(lambda found: found[1] + re.sub("-+", "-", found[2]), text)
    return _MERMAID.sub(lambda found: diagram(found[1]), text)


def main() -> None:
    out = Path(OUTPUT_FOLDER)
    try:
        write_site(manual(Path()), out / "manual", out / "manual-source")
    except (RefusalError, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"Built the manual in {out / 'manual'}.")


if __name__ == "__main__":
    main()
