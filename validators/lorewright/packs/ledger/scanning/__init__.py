"""Finds, in source code, the tests that name ids of the ledger. Nothing is run or imported."""

import re
from collections.abc import Iterator, Sequence
from importlib import import_module

from lorewright.api import Entry, FileTree, read_source
from lorewright.packs.ledger.ids import Families
from lorewright.packs.ledger.scanning.code import Code, NamedTest
from lorewright.packs.ledger.scanning.languages import LANGUAGE_OF

_USUAL = (
    r"(?:^|[/.])(?:[Tt]ests?|[Ss]pecs?|__tests__)/"
    r"|(?:^|/)test_[^/]*$|(?:[._-](?:tests?|spec)|Tests?|Spec)\.\w+$|\.rs$"
)
_OTHER_PEOPLES = r"(?:^|/)(?:vendor|third_party|target|addons|Library|site-packages)/"


def files_of_tests(tree: FileTree, globs: Sequence[str] | None) -> list[str]:
    """With no globs, the files that are named or placed as tests usually are."""
    if globs is None:
        usual = (name for name in tree.glob("**") if re.search(_USUAL, name))
        found = {name for name in usual if not re.search(_OTHER_PEOPLES, name)}
    else:
        found = {
            name for glob in globs for each in (glob, f"{glob}/**") for name in tree.glob(each)
        }
    in_a_language = (name for name in found if name.rpartition(".")[2] in LANGUAGE_OF)
    return sorted(name for name in in_a_language if tree.entry(name) is Entry.FILE)


def scan(tree: FileTree, files: Sequence[str], families: Families) -> Iterator[NamedTest]:
    for name in files:
        # A file in an older encoding still gives its text, and ids are ASCII.
        source = read_source(tree.root / name, name, "code")
        if "requirement(" in source.text or families.may_be_in(source.text):
            language = LANGUAGE_OF[name.rpartition(".")[2]]
            code = Code(source, language.tokens, families)
            for style in language.styles:
                tests = import_module(f"{__name__}.{style}").find_tests(code)
                yield from (test for test in tests if test.mentions)
