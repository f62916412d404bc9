"""The small scenes that the rules' examples are passages of."""

from textwrap import dedent, indent

from lorewright.api import Example

SCENE = "content/dialogues/scene.yaml"
BEAT = "id: scene\ntrigger: {kind: ThemeStart, id: foothills}"


def example(failing: str, passing: str, before: str = BEAT, after: str = "") -> Example:
    """A passage of a dialogue that is added to the template."""
    failing, passing, before, after = (
        dedent(each).strip("\n").rstrip() for each in (failing, passing, before, after)
    )
    return Example(SCENE, failing, passing, {SCENE: f"{before}\n{passing}\n{after}\n"})


def choices_example(failing: str, passing: str, before: str = f"{BEAT}\nscript:") -> Example:
    """Some fields of a choice, in a script that also offers one with no conditions."""
    failing, passing = (
        indent(f"- label: Wave.\n{indent(dedent(each).strip(), '  ')}", " " * 6)
        for each in (failing, passing)
    )
    text = (
        f"{before}\n  - text: Someone is coming.\n    choices:\n{passing}\n      - label: Hide.\n"
    )
    return Example(SCENE, failing, passing, {SCENE: text})
