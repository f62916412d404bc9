"""The JSONPath library, made to watch the clock. It is imported only for a path that needs it."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar

import jsonpath_rfc9535
from iregexp_check import check as is_iregexp
from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathNode, JSONPathQuery, Parser
from jsonpath_rfc9535.function_extensions import ExpressionType, FilterFunction
from jsonpath_rfc9535.function_extensions._pattern import map_re
from jsonpath_rfc9535.segments import JSONPathSegment
from jsonpath_rfc9535.selectors import FilterSelector
from jsonpath_rfc9535.tokens import TokenStream

from lorewright import limits, patterns
from lorewright.pacing import Stopwatch
from lorewright.values import Value, ValuePath

_stopwatch: ContextVar[Stopwatch] = ContextVar("stopwatch")


def compile_query(text: str) -> JSONPathQuery:
    """Raises ValueError."""
    try:
        return _ENVIRONMENT.compile(text)
    except jsonpath_rfc9535.JSONPathError as error:
        raise ValueError(error.args[0]) from None
    except (RecursionError, ValueError, OverflowError):
        raise ValueError("it is too intricate to read") from None


def find(query: JSONPathQuery, value: Value) -> list[tuple[ValuePath, Value]]:
    """Raises TimeoutError, or PatternTooLargeError."""
    with Stopwatch(value, limits.SELECTOR_SECONDS_PER_VALUE) as stopwatch:
        token = _stopwatch.set(stopwatch)
        try:
            return list({node.location: node.value for node in query.finditer(value)}.items())
        finally:
            _stopwatch.reset(token)


class _Timed:
    """Stands for the test of a filter, which is made once for each child."""

    def __init__(self, expression: Value) -> None:
        self._expression = expression

    def evaluate(self, context: Value) -> Value:
        _stopwatch.get().check()
        return self._expression.evaluate(context)


class _TimedSelector:
    def __init__(self, selector: Value) -> None:
        self._selector = selector

    def resolve(self, node: JSONPathNode) -> Iterable[JSONPathNode]:
        _stopwatch.get().check()
        found: Iterable[JSONPathNode] = self._selector.resolve(node)
        return found


class _Parser(Parser):
    def parse_query(
        self, stream: TokenStream, *, in_filter: bool = False
    ) -> Iterator[JSONPathSegment]:
        for segment in super().parse_query(stream, in_filter=in_filter):
            for selector in segment.selectors:
                if isinstance(selector, FilterSelector):
                    selector.expression = _Timed(selector.expression)  # type: ignore[assignment]
            # The library tells a path of single names and indexes by the types of its parts.
            if not JSONPathQuery(env=self.env, segments=(segment,)).singular_query():
                timed: Value = tuple(map(_TimedSelector, segment.selectors))
                segment.selectors = timed
            yield segment


class _Match(FilterFunction):
    """`match` or `search`. Their pattern may come from the content."""

    arg_types = [ExpressionType.VALUE, ExpressionType.VALUE]  # noqa: RUF012
    return_type = ExpressionType.LOGICAL

    def __init__(self, method: str) -> None:
        self._method = method

    def __call__(self, text: object, pattern: object) -> bool:
        if not isinstance(text, str) or not isinstance(pattern, str):
            return False
        patterns.steps_in(pattern)
        if not is_iregexp(pattern):
            return False
        try:
            match = getattr(patterns.compiled(map_re(pattern)), self._method)
        except patterns.PatternTooLargeError:
            raise
        except ValueError:
            return False
        return bool(patterns.within_time(match, text, _stopwatch.get()))


class _Environment(JSONPathEnvironment):
    parser_class = _Parser
    max_recursion_depth = 2 * limits.NESTING


_ENVIRONMENT = _Environment()
_ENVIRONMENT.function_extensions.update(match=_Match("fullmatch"), search=_Match("search"))
