"""Reads the macros and hooks of a passage of Harlowe."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace

from lorewright.api import Place, quote
from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.expressions import (
    Expressions,
    Tokens,
    split,
    string_of,
)
from lorewright.packs.dialogue.importing.twee.harlowe_macros import (
    CONDITIONS,
    ENCHANTMENTS,
    LINKS,
    POINTER_JUMPS,
    STYLES,
    VALUES,
    WAYS_BACK,
    is_changer,
    is_command,
)
from lorewright.packs.dialogue.importing.twee.harlowe_tokens import Hook, Lexer, Macro, Token
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.syntax import (
    Arm,
    Check,
    Goto,
    If,
    Include,
    Link,
    Node,
    Reach,
    Target,
    Text,
    Unknown,
    is_blank,
    reaches,
    walk,
)

_ACTIVE = re.compile(r"\$|\((?:link|click|mouse)", re.IGNORECASE)
_LONGEST_PARTED_CHAIN = 8


@dataclass
class _Chain:
    """The tests that an `(else:)` would follow."""

    # Where its first If is among the nodes.
    start: int
    # That If, until other content comes between two of the hooks.
    whole: If | None
    checks: list[Check] = field(default_factory=list)


@dataclass
class _Block:
    end: int
    depth: int
    nodes: list[Node] = field(default_factory=list)
    chain: _Chain | None = None


class Harlowe(Lexer):
    def __init__(self, passage: Passage, names: Container[str]) -> None:
        super().__init__(passage, names)
        self._code = Expressions(passage, names, is_harlowe=True)
        self._tokens: list[Token] = []

    def read(self) -> list[Node]:
        self._tokens = self.tokens()
        return self._block(0, len(self._tokens), 0)

    def link_target(self, start: int, end: int) -> Target:
        name, place = self.body[start:end], self.at(start, end)
        if name in self.names:
            return Target(place, name)
        if re.search(rf"{code.VARIABLE}|\([\w-]++:", name):
            return self._code.target(self._code.tokens(start, end), place)
        # Harlowe renders a target before it looks for it.
        bare = " ".join(re.sub(r"''|//|\*|~~|\^\^|`|</?\w++>", "", name).split())
        return Target(place, bare if bare in self.names else name or None)

    def _block(self, index: int, end: int, depth: int) -> list[Node]:
        block = _Block(end, depth)
        while index < end:
            token = self._tokens[index]
            if isinstance(token, Macro):
                index = self._macros(index, block)
            elif isinstance(token, Hook):
                body, index = self._hook(index, block, [])
                block.nodes += body
            else:
                block.nodes += token
                index += 1
        return block.nodes

    def _hook(self, index: int, block: _Block, changers: list[Macro]) -> tuple[list[Node], int]:
        hook = self._tokens[index]
        assert isinstance(hook, Hook)
        place = self.at(hook.start, hook.end)
        if hook.closer is None and not hook.is_endless:
            if not any(macro.name in CONDITIONS | LINKS for macro in changers):
                return [self.text(hook.start, hook.end)], index + 1
            if not self.faults:
                self.fault(place, "this hook is never closed", "end it with `]`")
        depth = block.depth + max(1, len(changers))
        self.check_depth(depth, place)
        end = min(hook.closer or block.end, block.end)
        body = self._block(index + 1, end, depth)
        opening, closing = self.body[hook.start : hook.end], self.body[slice(*hook.closing)]
        if ")" in opening or "(" in closing:
            body = [Unknown(place, "it is hidden until a macro shows it", body=body)]
        elif "|" in opening + closing or _is_only_styled(changers):
            body = [self.markup(hook.start, hook.end), *body, self.markup(*hook.closing)]
        return body, end

    def _macros(self, index: int, block: _Block) -> int:
        """Reads a macro, with any that are added to it and whatever they apply to."""
        changers, after = self._changers(index, block.end)
        subject = self._tokens[after] if after < block.end else None
        if subject is None or not changers or not _takes(changers[-1], subject):
            after = max(after, index + 1)
            for token in self._tokens[index:after]:
                block.nodes += self._alone(token)
        elif isinstance(subject, Hook):
            body, after = self._hook(after, block, changers)
            self._apply(changers, body, block)
        else:
            self._apply(changers, self._alone(subject), block)
            after += 1
        return after

    def _alone(self, token: Token) -> list[Node]:
        assert not isinstance(token, Hook)
        return self._command(token) if isinstance(token, Macro) else token

    def _changers(self, index: int, end: int) -> tuple[list[Macro], int]:
        """The macros from here that may change a hook, and the token that would be changed."""
        changers: list[Macro] = []
        while index < end and isinstance(macro := self._tokens[index], Macro):
            after = index + 1
            gap = ""
            while after < end and (spacing := _spacing(self._tokens[after])) is not None:
                gap, after = gap + spacing, after + 1
            following = self._tokens[after] if after < end else None
            is_added = gap.strip() == "+" and isinstance(following, Macro)
            touches_hook = not gap and isinstance(following, Hook)
            if is_changer(macro.name):
                if gap.strip() and not is_added:
                    return [*changers, macro], index + 1
            elif is_command(macro.name) or not (is_added or touches_hook):
                # Only a hook that touches it, or a sum that it is in, shows it to be a changer.
                break
            changers.append(macro)
            self.check_depth(len(changers), self._place(macro))
            index = after
        return changers, index

    def _apply(self, changers: list[Macro], body: list[Node], block: _Block) -> None:
        tests = [macro for macro in changers if macro.name in CONDITIONS]
        if len(changers) == 1 and changers[0].is_variable:
            tests = changers
        styles = [macro for macro in changers if STYLES.fullmatch(macro.name)]
        others = [macro for macro in changers if macro not in tests and macro not in styles]
        for macro in reversed(others):
            body = self._changed(macro, body)
        body = [*(self.markup(macro.start, macro.end) for macro in styles), *body]
        for macro in reversed(tests[1:]):
            place = self._place(macro)
            check = None if macro.name.startswith("else") else self._check(macro)
            body = [If(place, [Arm(check or _parted(place), body)])]
        if tests:
            self._branch(tests[0], body, block)
        else:
            block.nodes += body
        # An `(else:)` goes by whether the last hook was shown, whatever macro decided that.
        if len(tests) != 1 or others:
            block.chain = None

    def _branch(self, macro: Macro, body: list[Node], block: _Block) -> None:
        place, nodes, chain = self._place(macro), block.nodes, block.chain
        arm = Arm(self._check(macro), body)
        if not macro.name.startswith("else"):
            nodes.append(whole := If(place, []))
            chain = _Chain(len(nodes) - 1, whole)
        elif chain and chain.whole and all(map(is_blank, nodes[chain.start + 1 :])):
            del nodes[chain.start + 1 :]
        elif chain and _still_holds(chain, nodes):
            arm.unless, chain.whole = tuple(chain.checks), None
        else:
            arm.unless = (replace(_parted(place), negated=True),)
            chain = _Chain(len(nodes), None, list(arm.unless))
        if chain.whole:
            chain.whole.arms.append(arm)
        else:
            nodes.append(If(place, [arm]))
        chain.checks += [arm.check] if arm.check else []
        block.chain = chain if arm.check else None

    def _check(self, macro: Macro) -> Check | None:
        if macro.name == "else":
            return None
        check = self._code.check(self._code.tokens(*macro.arguments), self._place(macro))
        return replace(check, negated=macro.name == "unless")

    def _changed(self, macro: Macro, body: list[Node]) -> list[Node]:
        if macro.name in LINKS:
            return self._link(macro, body, None)
        if macro.name == "linkrevealgoto":
            return self._link(macro, body, self._target(macro, 1))
        unknown = self._unknown(macro)
        unknown.body = body
        if macro.name.startswith("click") and (arguments := self._arguments(macro)):
            words = (string_of(self._code.written(arguments[0])) or "").split()
            unknown.label = self.text(macro.start, macro.end, " ".join(words)) if words else None
        return [unknown]

    def _command(self, macro: Macro) -> list[Node]:
        name, place = macro.name, self._place(macro)
        if macro.is_variable or VALUES.fullmatch(name):
            return self.shown_value(macro.start, macro.end)
        if name in ("set", "put"):
            word = "to" if name == "set" else "into"
            found = self._code.assignments(self._code.tokens(*macro.arguments), word)
            return [replace(found[0], place=place)] if len(found) == 1 else list(found)
        if name in ("goto", "redirect"):
            return [Goto(place, self._target(macro, 0))]
        if name == "display":
            return [Include(place, self._target(macro, 0))]
        if name in ("linkgoto", "linkrevealgoto"):
            return self._link(macro, [], self._target(macro, 1))
        if name == "linkundo":
            return self._link(macro, [], Target(place, None, Reach(leads="back")))
        if name in POINTER_JUMPS:
            return self._changed(macro, [Goto(place, self._target(macro, 1))])
        if name in ENCHANTMENTS and not _ACTIVE.search(self.body, *macro.arguments):
            return [self.markup(macro.start, macro.end)]
        unknown = self._unknown(macro)
        if is_changer(name):
            unknown.reason = "no hook follows it"
        return [unknown]

    def _unknown(self, macro: Macro) -> Unknown:
        name, arguments = macro.name, self.body[slice(*macro.arguments)]
        is_built_in = is_changer(name) or is_command(name)
        reach = (code.of_expression if is_built_in else code.of_script)(arguments, self.names)
        if WAYS_BACK.fullmatch(name):
            reach = replace(reach, leads="back")
        elif name == "linkstorylet":
            reach = replace(reach, leads="anywhere")
        written = self.body[macro.start : macro.arguments[0]]
        reason = f"there is nothing like {quote(written + ')' if written else name)} in a dialogue"
        return Unknown(self._place(macro), reason, reach, is_strange=not is_built_in)

    def _link(self, macro: Macro, body: list[Node], target: Target | None) -> list[Node]:
        first = next(iter(self._arguments(macro)), None)
        start, end = (first[0].start, first[-1].end) if first else (macro.start, macro.start)
        label = self.text(start, end, string_of(self.body[start:end]))
        link = self.link(self._place(macro), label, body, target)
        if first and string_of(self.body[start:end]) is None:
            return [self.computed_text(start, end), link]
        return [*self.values_in(start, end), link]

    def _target(self, macro: Macro, position: int) -> Target:
        """With one argument, the label is the target."""
        arguments = self._arguments(macro)[: position + 1]
        return self._code.target(arguments[-1] if arguments else [], self._place(macro))

    def _arguments(self, macro: Macro) -> list[Tokens]:
        return [part for part in split(self._code.tokens(*macro.arguments), ",") if part]

    def _place(self, macro: Macro) -> Place:
        return self.at(macro.start, macro.end)


def _is_only_styled(changers: list[Macro]) -> bool:
    names = [macro.name for macro in changers if macro.name not in CONDITIONS]
    return bool(names) and all(map(STYLES.fullmatch, names))


def _takes(changer: Macro, token: Token | None) -> bool:
    """A changer applies to a hook, and some also to a link or a command."""
    if isinstance(token, Hook):
        return True
    if changer.name.startswith("link") or not is_changer(changer.name):
        return False
    if isinstance(token, Macro):
        return token.name not in ("set", "put")
    return any(isinstance(node, Link) for node in token or ())


def _spacing(token: Token) -> str | None:
    """Its text, if it is only what may stand between a changer and its hook."""
    if not isinstance(token, list) or not all(isinstance(node, Text) for node in token):
        return None
    text = "".join(node.text for node in token if isinstance(node, Text))
    return text if text.strip() in ("", "+") else None


def _parted(place: Place) -> Check:
    return Check(place, reason="the test that it follows cannot be told")


def _still_holds(chain: _Chain, nodes: list[Node]) -> bool:
    """Whether its tests would give the same answers if they were made again."""
    if len(chain.checks) > _LONGEST_PARTED_CHAIN or any(each.varies for each in chain.checks):
        return False
    read = {name for check in chain.checks for name in check.reach.reads}
    return not any(
        isinstance(node, Include) or any(read & reach.writes for reach in reaches(node))
        for node in walk(nodes[chain.start :], into_links=False)
    )
