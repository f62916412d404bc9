"""How each language writes comments and strings, and in which styles its tests are declared."""

from typing import NamedTuple


class Language(NamedTuple):
    # Matches a comment or a string. One that is never closed runs on, so no text is read twice.
    tokens: str
    # Modules of this package.
    styles: tuple[str, ...]


def _quoted(mark: str, stop: str = r"\n") -> str:
    return rf"{mark}(?:[^{mark}\\{stop}]++|\\(?:\r\n|[\s\S]))*+{mark}?"


def _between(opener: str, closer: str) -> str:
    return rf"{opener}[\s\S]*?(?:{closer}|\Z)"


def _tripled(mark: str) -> str:
    return rf"{mark * 3}(?:[^{mark}\\]++|\\[\s\S]|{mark}(?!{mark * 2}))*+(?:{mark * 3})?"


def _language(tokens: list[str], *styles: str) -> Language:
    return Language("|".join(tokens), styles)


_SLASHES = ["//.*", _between(r"/\*", r"\*/")]
_STRINGS = [_quoted('"'), _quoted("'")]
_LONG_STRINGS = [_tripled('"'), _tripled("'"), *_STRINGS]
# In Rust, a quote that no other closes is a lifetime.
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_RAW_RUST = [_between('r##"', '"##'), _between('r#"', '"#'), r'\br"[^"]*+"?']
# A `/` opens a regular expression only where no value stands before it.
_PATTERN = r"/(?:(?<=[(,=:]/)|(?<=[(,=:] /))(?:[^/\\\n\[]|\\.|\[[^\]\n]{0,200}+\]){1,500}+/"
_RUBY_COMMENT = _between(r"(?<![^\n])=begin", r"\n=end")

_LANGUAGES = {
    "py": _language(["#.*", *_LONG_STRINGS], "python"),
    "js jsx mjs cjs ts tsx mts cts": _language(
        [*_SLASHES, *_STRINGS, _quoted("`", ""), _PATTERN], "titled"
    ),
    "go": _language([*_SLASHES, *_STRINGS, "`[^`]*+`?"], "go"),
    "rs": _language([*_SLASHES, *_RAW_RUST, _quoted('"', ""), _CHARACTER], "annotated"),
    "cs": _language(
        [*_SLASHES, _between('"""', '"""'), r'@\$?"(?:[^"]|"")*+"?', *_STRINGS], "annotated"
    ),
    "java kt scala": _language(
        [*_SLASHES, _tripled('"'), _quoted('"'), _CHARACTER], "annotated", "titled"
    ),
    "c cc cpp cxx dart hx swift zig": _language([*_SLASHES, *_LONG_STRINGS], "prefixed", "titled"),
    "php": _language([*_SLASHES, r"#(?!\[).*", *_STRINGS], "prefixed", "titled"),
    "gd rb exs nim cr sh bats": _language(
        ["#.*", _RUBY_COMMENT, *_LONG_STRINGS], "prefixed", "titled"
    ),
    "lua luau": _language(
        [_between(r"--\[\[", r"\]\]"), "--.*", _between(r"\[\[", r"\]\]"), *_STRINGS],
        "prefixed",
        "titled",
    ),
}
LANGUAGE_OF = {each: language for names, language in _LANGUAGES.items() for each in names.split()}
