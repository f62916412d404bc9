"""What a declared rule may do in one run. It is counted, so every machine gives one answer."""

from lorewright import limits
from lorewright.content import Content
from lorewright.pacing import TooSlowError, size_of
from lorewright.project.declared_rules import DeclaredCheck

_HINT = (
    "start from fewer records, with `when`, or select less from each: `reach`, `usedBy` and `all`"
    " are taken anew for each record, and so is each branch of a `union`"
)


class Budget:
    def __init__(self, content: Content, check: DeclaredCheck) -> None:
        self._content = content
        self._check = check
        self._spent = 0

    def spend(self, steps: int) -> None:
        """Raises TooSlowError."""
        self._spent += steps
        # Few rules come this far, so the content is seldom measured.
        if self._spent > limits.RULE_STEPS:
            allowed = limits.RULE_STEPS + self._content.once(_share)
            if self._spent > allowed:
                what = f"the rule `{self._check.name}`"
                excess = f"takes more than {allowed:,} steps"
                raise TooSlowError(self._check.place, what, _HINT, None, excess)


def budget_of(content: Content, check: DeclaredCheck) -> Budget:
    """The checks of one name have one between them, however many records declare it."""
    budgets = content.once(_budgets)
    if check.name not in budgets:
        budgets[check.name] = Budget(content, check)
    return budgets[check.name]


def _budgets(content: Content) -> dict[str, Budget]:
    return {}


def _share(content: Content) -> int:
    return sum(
        limits.RULE_STEPS_PER_RECORD + limits.RULE_STEPS_PER_VALUE * size_of(record.value)[0]
        for shelf in content.shelves.values()
        for record in shelf.records
    )
