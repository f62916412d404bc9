"""The small scenes that the rules' examples are passages of."""

from textwrap import dedent

from lorewright.api import Example

SCENE = "content/dialogues/scene.yaml"
BEAT = "trigger: {kind: ThemeStart, id: foothills}"


def example(
    failing: str, passing: str, before: str = f"id: scene\n{BEAT}", after: str = ""
) -> Example:
    """A passage of a dialogue that is added to the template."""
    failing, passing, before, after = (
        dedent(each).strip("\n").rstrip() for each in (failing, passing, before, after)
    )
    return Example(SCENE, failing, passing, {SCENE: f"{before}\n{passing}\n{after}\n"})
