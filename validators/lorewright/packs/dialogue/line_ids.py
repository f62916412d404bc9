"""Ids of lines and choices. None depends on a position, so edits elsewhere leave them alone."""

import hashlib
from collections import Counter
from collections.abc import Container

# Starts each node id that the compiler makes up.
MADE_UP = "_"


class Fingerprints:
    """Short names for texts. Repeats of the very same text are numbered in order."""

    def __init__(self, taken: Container[str] = ()) -> None:
        self._taken = taken
        self._uses: Counter[str] = Counter()

    def of(self, *parts: str) -> str:
        text = "\n".join(" ".join(part.split()) for part in parts)
        name = MADE_UP + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
        while True:
            self._uses[name] += 1
            numbered = name if self._uses[name] == 1 else f"{name}-{self._uses[name]}"
            if numbered not in self._taken:
                return numbered

    def of_line(self, speaker: str | None, text: str) -> str:
        return self.of("line", speaker or "", text)

    def of_choice(self, node_id: str, label: str) -> str:
        # A made-up id changes with its node's text, which is no business of the choice.
        return self.of("choice", "" if node_id.startswith(MADE_UP) else node_id, label)


def line_id(dialogue_id: str, name: str) -> str:
    return f"{dialogue_id}.{name}"
