"""Finds the places in a schema where the native validator could be slow. Most have none."""

from collections.abc import Mapping, Sequence

from lorewright import patterns
from lorewright.faults import ProjectError
from lorewright.pacing import Stopwatch
from lorewright.project.settings import Setting
from lorewright.schema.guarding import CHECKPOINT, matcher, may_be_slow
from lorewright.schema.subschema import Subschema
from lorewright.values import Value, copy_value, value_at

# So many branches, options or patterns make each value slow to check.
_MANY = 100


def guard(
    subschemas: Sequence[Subschema], branches: Mapping[Subschema, tuple[int, int]]
) -> set[str]:
    """Adds checkpoints, and gives the keywords that Python must check. Raises ProjectError."""
    guarded: set[str] = set()
    written = [pattern for each in subschemas for pattern in _patterns(each)]
    _compile_all(written)
    if len(written) > _MANY or any(may_be_slow(pattern.value) for pattern in written):
        guarded.add("pattern")
    checkpoints: dict[Subschema, list[str]] = {}
    for subschema in subschemas:
        keywords = subschema.keywords
        if keywords.get("uniqueItems"):
            guarded.add("uniqueItems")
        if _compares_each_option(keywords.get("enum", ())):
            guarded.add("enum")
        if branches[subschema][0] > _MANY:
            for part in [subschema, *subschema.in_place()[_MANY::_MANY]]:
                checkpoints.setdefault(part, [])
        for_keys = keywords.get("patternProperties", ())
        slow = [pattern for pattern in for_keys if len(for_keys) > _MANY or may_be_slow(pattern)]
        if slow or _checks_twice(subschema):
            checkpoints[subschema] = slow
    for subschema, key_patterns in checkpoints.items():
        if subschema.keywords:
            _add_checkpoint(subschema, key_patterns)
            guarded.add(CHECKPOINT)
    return guarded


def _patterns(subschema: Subschema) -> list[Setting]:
    raw = subschema.raw if isinstance(subschema.raw, dict) else {}
    found = [subschema.written["pattern"]] if isinstance(raw.get("pattern"), str) else []
    if isinstance(raw.get("patternProperties"), dict):
        found += [setting.key for _, setting in subschema.written.fields("patternProperties")]
    return found


def _compile_all(written: Sequence[Setting]) -> None:
    if not written:
        return
    pattern = written[0]
    try:
        with Stopwatch([each.value for each in written], 0) as stopwatch:
            for pattern in written:
                patterns.steps_in(pattern.value)
                matcher(pattern.value)
                stopwatch.check()
    except patterns.PatternTooLargeError as error:
        raise past_a_limit(pattern, str(error), "use `maxLength` for a long count") from None
    except TimeoutError:
        message = "this schema's regular expressions take too long to compile"
        raise past_a_limit(pattern, message, "use `maxLength` for a long count") from None
    except ValueError:
        raise pattern.error("this regular expression is malformed, or too large") from None


def past_a_limit(setting: Setting, message: str, hint: str) -> ProjectError:
    error = setting.error(message, hint)
    error.faults[0].rule = "limit"
    return error


def _checks_twice(subschema: Subschema) -> bool:
    """To learn what is unevaluated, the validator goes through the branches again."""
    keywords = subschema.keywords
    is_closed = "unevaluatedProperties" in keywords or "unevaluatedItems" in keywords
    return is_closed and bool(subschema.in_place() or "contains" in keywords)


def _compares_each_option(options: Sequence[Value]) -> bool:
    types = set(map(type, options))
    return dict in types or list in types or (len(options) > _MANY and types != {str})


def _add_checkpoint(subschema: Subschema, key_patterns: list[str]) -> None:
    """The validator takes `allOf` before the other keywords, and a keyword of ours after them."""
    document = subschema.document
    if document.native is document.resolved:
        document.native = copy_value(document.resolved)
    native = value_at(document.native, subschema.path)
    native.setdefault("allOf", []).append({CHECKPOINT: key_patterns})
