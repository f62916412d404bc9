"""Routes to the values that a schema marks, as with `x-ref` or `default`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Generic

from lorewright.routes import Mark, Route
from lorewright.schema.conditions import Conditions
from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import UNION_KEYWORDS, union_of
from lorewright.values import Step, Value, copy_value, path_of, value_at

# A choice that depends on the value: a subschema, and its `oneOf`, `anyOf`, `if` or the like.
_Choice = tuple[Subschema, str]
_CHOICE_KEYWORDS = (*UNION_KEYWORDS, "if", "dependentSchemas", "dependencies")


def route_to_marks(
    root: Subschema,
    marks_of: Callable[[Subschema], Sequence[Mark]],
    either: Callable[[Sequence[Mark]], Sequence[Mark]] = list,
) -> Route[Mark] | None:
    """None when the schema marks nothing.

    `either` joins the marks of a word that several branches of a union allow.
    """
    return _Router(root, marks_of, either).route([root])


class _Router(Generic[Mark]):
    def __init__(
        self,
        root: Subschema,
        marks_of: Callable[[Subschema], Sequence[Mark]],
        either: Callable[[Sequence[Mark]], Sequence[Mark]],
    ) -> None:
        self._either = either
        self._marks: dict[Subschema, Sequence[Mark]] = {}
        parents: dict[Subschema, list[Subschema]] = {root: []}
        pending = [root]
        while pending:
            subschema = pending.pop()
            self._marks[subschema] = marks_of(subschema)
            for part in (*subschema.nested(), *filter(None, [subschema.ref])):
                if part not in parents:
                    pending.append(part)
                parents.setdefault(part, []).append(subschema)
        pending = [subschema for subschema, marks in self._marks.items() if marks]
        # Only these lead to a mark, so the walk enters nothing else.
        self._leading = set(pending)
        while pending:
            for parent in parents[pending.pop()]:
                if parent not in self._leading:
                    self._leading.add(parent)
                    pending.append(parent)
        self._route = cache(self._make_route)

    def route(self, subschemas: Iterable[Subschema]) -> Route[Mark] | None:
        applying = self._applying(subschemas)
        return self._route(applying, frozenset()) if applying else None

    def _applying(self, subschemas: Iterable[Subschema]) -> frozenset[Subschema]:
        return frozenset(s for each in subschemas for s in each.always if s in self._leading)

    def _make_route(self, applying: frozenset[Subschema], made: frozenset[_Choice]) -> Route[Mark]:
        ordered = sorted(applying, key=lambda each: (each.document.uri, str(each.path)))

        def step(key: Step) -> Route[Mark] | None:
            return self.route(
                part
                for each in ordered
                for part in each.for_child(key) or each.for_unevaluated(key)
            )

        choices = [
            (each, keyword)
            for each in ordered
            for keyword in _CHOICE_KEYWORDS
            if (each, keyword) not in made and self._matters(each, keyword)
        ]
        if choices:
            return self._fork(applying, made, choices)
        marks = [mark for each in ordered for mark in self._marks[each]]
        return Route(marks, step if any(map(self._goes_on, ordered)) else None)

    def _fork(
        self, applying: frozenset[Subschema], made: frozenset[_Choice], choices: list[_Choice]
    ) -> Route[Mark]:
        # Every `if` is settled at one fork: a fork for each would make a chain for each outcome.
        now = [each for each in choices if each[1] == "if"] or choices[:1]
        undecided = {at for at, _ in set(choices).difference(now)}
        # What has nothing more to give is left behind, so that the routes onward are small.
        applying = frozenset(
            each
            for each in applying
            if each in undecided or self._marks[each] or self._goes_on(each)
        )
        made = frozenset(choice for choice in (*made, *now) if choice[0] in applying)

        @cache
        def taking(*branches: Subschema) -> Route[Mark]:
            return self._route(applying | self._applying(branches), made)

        fork: Route[Mark] = Route((), None)
        if now[0][1] == "if":
            conditions = Conditions([at for at, _ in now], self._leading)
            fork.choose = lambda value: taking(*conditions.outcomes(value))
        else:
            fork.choose = self._chooser(fork, taking, *now[0])
        return fork

    def _goes_on(self, subschema: Subschema) -> bool:
        return any(part in self._leading for part in subschema.for_any_child())

    def _matters(self, subschema: Subschema, keyword: str) -> bool:
        outcomes = ("then", "else") if keyword == "if" else (keyword,)
        return keyword in subschema.keywords and any(
            part in self._leading for outcome in outcomes for part in subschema.parts(outcome)
        )

    def _chooser(
        self, fork: Route[Mark], taking: Callable[..., Route[Mark]], at: Subschema, keyword: str
    ) -> Callable[[Value], Route[Mark]]:
        if keyword not in UNION_KEYWORDS:
            parts = at.parts(keyword)
            return lambda value: taking(
                *(part for part in parts if type(value) is dict and part.path[-1] in value)
            )
        union = union_of(at, keyword)
        fork.tag = union.tag

        @cache
        def taking_either(*branches: Subschema) -> Route[Mark]:
            route = taking(*branches)
            return route if route.choose else Route(self._either(route.marks), None)

        def choose(value: Value) -> Route[Mark]:
            tag = value.get(union.tag) if type(value) is dict else None
            if type(tag) is str and len(union.by_tag.get(tag, ())) == 1:
                return fork.by_tag.setdefault(tag, taking(*union.by_tag[tag]))
            valid = [branch for branch in union.branches if branch.accepts(value)]
            if type(value) in (dict, list) or len(valid) < 2:
                return taking(*valid)
            # A word such as `self`, which a plain branch allows, need not also be an id.
            return taking_either(*valid) if self._leading.issuperset(valid) else taking()

        return choose


class Defaults:
    """Fills in what a pack's schema gives a `default`, and makes `2.0` the integer that it is."""

    def __init__(self, schema: Subschema) -> None:
        self._schema = schema

    @cached_property
    def _route(self) -> Route[tuple[str | None, Value]] | None:
        return route_to_marks(self._schema, self._marks)

    @staticmethod
    def _marks(subschema: Subschema) -> list[tuple[str | None, Value]]:
        if subschema.keywords.get("type") == "integer":
            return [(None, None)]
        parts = subschema.parts("properties")
        return [(str(p.path[-1]), p.keywords["default"]) for p in parts if "default" in p.keywords]

    def fill(self, record: Value) -> None:
        for marks, value, trail in self._route.find(record) if self._route is not None else ():
            for name, default in marks:
                if name is not None and type(value) is dict and name not in value:
                    value[name] = copy_value(default)
                elif name is None and type(value) is float and trail:
                    value_at(record, path_of(trail[0]))[trail[1]] = int(value)
