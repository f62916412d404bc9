"""Text that stays text in a spreadsheet."""

from lorewright.report.terminal import printable
from lorewright.values import Value


def inert(value: Value) -> Value:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = "\n".join(map(printable, value.replace("\r\n", "\n").split("\n")))
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + text
