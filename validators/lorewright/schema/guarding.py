"""Keeps the native validator to the time limit, for the few schemas that could exceed it.

It cannot be interrupted, but it can call Python for a keyword. So each place that may be slow
gets a checkpoint, and the keywords that may be slow are replaced. Once time is up, all of these
fail at once, and the validator soon returns.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, lru_cache, partial

import jsonschema_rs

from lorewright import limits, patterns
from lorewright.pacing import Stopwatch
from lorewright.values import Value

# Its value is the patterns that the keys of the map are about to be matched with.
CHECKPOINT = "x-lorewright-checkpoint"

# Looking around, referring back and the like, with which the validator may never finish.
_BACKTRACKS = r"\(\?(?!:|P?<\w)|\\[^\WdDwWsSpPtnrfvuxc]|[*+?}]\+"
# Without those, its time is at most the steps of the pattern times the length of the text.
_FEW_STEPS = 100
_LITTLE_WORK = 10_000_000
_FEW_ITEMS = 50
_ECMA_TOKEN = r"(?s)\\k<\w+>|\\u\{\w+\}|\\c[A-Za-z]|\\.|\[\^?|."
_CLASSES = {
    r"\d": "0-9",
    r"\D": r"\0-/:-\U0010ffff",
    r"\w": "0-9A-Z_a-z",
    r"\W": r"\0-/:-@\[-^`{-\U0010ffff",
}
_OUTSIDE_CLASSES = {name: f"[{members}]" for name, members in _CLASSES.items()}
_OUTSIDE_CLASSES |= {"$": r"\Z", r"\b": r"(?a:\b)", r"\B": r"(?a:\B)"}


_TestMaker = Callable[[Value], Callable[[Value], bool]]


class _Check:
    """One call of the validator, which takes any exception for a value that does not fit."""

    def __init__(self, stopwatch: Stopwatch) -> None:
        self.stopwatch = stopwatch
        self.stopped_by: BaseException | None = None


_check: ContextVar[_Check] = ContextVar("check")


def timed(function: Callable[[Value], bool], value: Value) -> bool:
    """Raises TimeoutError, with the part of the value that it had come to if that is known."""
    with Stopwatch(value, limits.SCHEMA_SECONDS_PER_VALUE) as stopwatch:
        token = _check.set(check := _Check(stopwatch))
        try:
            fits = function(value)
        finally:
            _check.reset(token)
        if check.stopped_by:
            raise check.stopped_by
        return fits


class _Keyword:
    def __init__(self, make_test: _TestMaker, _: Value, setting: Value, __: Value) -> None:
        self._fits = make_test(setting)

    def validate(self, value: Value) -> None:
        check = _check.get()
        try:
            if check.stopped_by is None:
                check.stopwatch.check()
                if self._fits(value):
                    return
        except TimeoutError:
            check.stopped_by = TimeoutError(value)
        except BaseException as error:
            check.stopped_by = error
        raise ValueError


@cache
def matcher(pattern: str) -> jsonschema_rs.Validator:
    """Patterns are in the validator's dialect, which is not Python's."""
    return jsonschema_rs.Draft202012Validator({"pattern": pattern}, offline=True)


@cache
def may_be_slow(pattern: str) -> bool:
    return _backtracks(pattern) or patterns.steps_in(pattern) > _FEW_STEPS


@cache
def _backtracks(pattern: str) -> bool:
    return bool(re.search(_BACKTRACKS, re.sub(r"\\\W", "_", pattern)))


def text_fits(pattern: str, text: Value) -> bool:
    """Only within `timed`."""
    if type(text) is not str:
        return True
    is_little = not may_be_slow(pattern) or patterns.steps_in(pattern) * len(text) <= _LITTLE_WORK
    if is_little and not _backtracks(pattern):
        return matcher(pattern).is_valid(text)
    if (translated := _translated(pattern)) is None:
        return key_fits(pattern, text)
    return bool(patterns.within_time(translated.search, text, _check.get().stopwatch))


def key_fits(pattern: str, key: str) -> bool:
    """The validator matches keys by itself, and takes giving up for a key that does not match."""
    if len(key) > limits.PATTERN_KEY_CHARACTERS:
        raise TimeoutError
    _check.get().stopwatch.check()
    errors = list(matcher(pattern).iter_errors(key))
    if errors and not isinstance(errors[0].kind, jsonschema_rs.ValidationErrorKind.Pattern):
        raise TimeoutError
    return not errors


@lru_cache(maxsize=256)
def _translated(pattern: str) -> Value:
    """For the `regex` library, in which `\\w` is any letter, and `$` may precede a line break."""
    pieces, in_class = [], False
    for token in re.findall(_ECMA_TOKEN, pattern):
        piece = (_CLASSES if in_class else _OUTSIDE_CLASSES).get(token, token)
        if token.startswith(r"\k<"):
            piece = r"\g" + token[2:]
        elif token.startswith(r"\u{"):
            piece = rf"\U{token[3:-1]:0>8}"
        elif token.startswith(r"\c") and token[2:]:
            piece = rf"\x{ord(token[2]) % 32:02x}"
        pieces.append(piece)
        in_class = token != "]" if in_class else token.startswith("[")
    with suppress(ValueError):
        return patterns.compiled("".join(pieces))
    return None


def _passes_checkpoint(key_patterns: list[str], value: Value) -> bool:
    for pattern in key_patterns if type(value) is dict else ():
        for key in value:
            key_fits(pattern, key)
    return True


def items_differ(is_asked: bool, items: Value) -> bool:
    """The validator compares every pair of large numbers."""
    if not is_asked or type(items) is not list:
        return True
    if len(items) <= _FEW_ITEMS:
        return unique_items().is_valid(items)
    return len(set(_spellings(items))) == len(items)


def _one_of(options: list[Value]) -> Callable[[Value], bool]:
    """The validator takes more memory each time that it compares a value with a map."""
    known = set(_spellings(options))
    return lambda value: _spellings([value])[0] in known


def _spellings(values: list[Value]) -> list[str]:
    """The same text for values that JSON Schema calls equal, such as `1.0` and `1`."""
    alike = json.loads(json.dumps(values), parse_float=_whole_if_it_can_be)
    spell = json.JSONEncoder(sort_keys=True).encode
    return [spell(each) if isinstance(each, dict | list) else repr(each) for each in alike]


def _whole_if_it_can_be(written: str) -> float:
    return int(number) if (number := float(written)).is_integer() else number


@cache
def unique_items() -> jsonschema_rs.Validator:
    return jsonschema_rs.Draft202012Validator({"uniqueItems": True}, offline=True)


def keywords(names: set[str]) -> dict[str, Value]:
    """For the validator's argument of that name."""
    tests: dict[str, _TestMaker] = {
        CHECKPOINT: lambda setting: partial(_passes_checkpoint, setting),
        "pattern": lambda setting: partial(text_fits, setting),
        "uniqueItems": lambda setting: partial(items_differ, setting),
        "enum": _one_of,
    }
    return {name: partial(_Keyword, tests[name]) for name in names}
