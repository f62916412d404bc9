"""What happens in one dialogue, in order, with each detour copied in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lorewright.api import Place
from lorewright.packs.dialogue.importing.drafts import Draft, unsupported
from lorewright.packs.dialogue.importing.logic import Cases
from lorewright.packs.dialogue.importing.yarn import effects
from lorewright.packs.dialogue.importing.yarn.conditions import both, is_known
from lorewright.packs.dialogue.importing.yarn.layout import (
    Arm,
    Do,
    Fork,
    Go,
    Item,
    Label,
    Say,
    goes_on,
)
from lorewright.packs.dialogue.importing.yarn.naming import first_words
from lorewright.packs.dialogue.importing.yarn.scenes import Scene
from lorewright.packs.dialogue.importing.yarn.story import Story
from lorewright.packs.dialogue.importing.yarn.syntax import (
    DEEPEST,
    Assignment,
    Block,
    Command,
    Exit,
    Expression,
    Foreign,
    Group,
    Guard,
    Line,
    Move,
    OldLink,
    Statement,
    Word,
)
from lorewright.packs.dialogue.parts import UNREADABLE
from lorewright.packs.dialogue.script import STEP_FIELDS

_MOST_COPIED = 5_000
_MOST_CASES = 16
_SAFE_KEY = re.compile(r"[^\W\d][\w .'-]{0,59}")


@dataclass
class _Visit:
    """A node that is running: the dialogue's own, or that of a detour."""

    scene: Scene
    end: Label = field(default_factory=Label)
    returns: int = 0


class _Way(NamedTuple):
    """A body, and what must hold for it to run."""

    place: Place
    guards: Sequence[Guard]
    body: list[Item]


class Flow:
    def __init__(self, story: Story, scene: Scene) -> None:
        self.scene = scene
        self.speakers: dict[str, Place] = {}
        self.tested: set[str] = set()
        self.changed: set[str] = set()
        # Where its detours that are not copied in may go. None is anywhere.
        self.left_out: list[Scene | None] = []
        self._story = story
        self._visits: list[_Visit] = []
        self._room = _MOST_COPIED
        self._depth = 0
        self.items = self._visit(scene)

    def _visit(self, scene: Scene) -> list[Item]:
        self._visits.append(visit := _Visit(scene))
        if scene.nodes[0].when:
            ways = [_Way(n.title.place, n.when, self._body(n.body)) for n in scene.nodes]
            names = [first_words(node.body) or scene.title for node in scene.nodes]
            items = self._one_of(ways, names, "node")
        else:
            items = self._body(scene.nodes[0].body)
        self._visits.pop()
        if items and isinstance(last := items[-1], Go) and last.target is visit.end:
            items.pop()
            visit.returns -= 1
        if visit.returns:
            items.append(visit.end)
        return items + self._visited(scene.place, [visit]) if goes_on(items) else items

    def _visited(self, place: Place, visits: list[_Visit]) -> list[Item]:
        scenes = [each.scene for each in reversed(visits) if each.scene in self._story.asked_about]
        return [self._set(place, scene.visited_flag) for scene in scenes]

    def _body(self, statements: Sequence[Statement]) -> list[Item]:
        items: list[Item] = []
        self._depth += 1
        for statement in statements:
            # Dead code is reported where it is written, and not again in each copy.
            if len(self._visits) > 1 and not goes_on(items):
                break
            items += self._statement(statement)
        self._depth -= 1
        return items

    def _statement(self, statement: Statement) -> list[Item]:
        match statement:
            case Line(guard=Guard() as guard):
                return self._first_of([_Way(guard.place, [guard], self._say(statement))])
            case Line():
                return self._say(statement)
            case Group(arrow="->"):
                return self._choices(statement)
            case Group():
                return self._line_group(statement)
            case Block(clauses):
                ways = [(c.place, [c.guard] if c.guard else [], c.body) for c in clauses]
                return self._first_of([_Way(p, guards, self._body(b)) for p, guards, b in ways])
            case Assignment():
                return self._assign(statement)
            case Command():
                return [Do(effects.host_command(statement), [tag.text for tag in statement.tags])]
            case Foreign(place, reason):
                return [Do(unsupported(place, reason))]
            case Exit(place, "return") if len(self._visits) > 1:
                self._visits[-1].returns += 1
                return [Go(place, self._visits[-1].end)]
            case Exit(place):
                return self._leave(place, None)
            case Move(place, verb, Expression() as target):
                return self._computed_move(place, verb, target)
            case Move(_, "jump", Word() as target):
                return self._leave(target.place, target)
            case Move(place, "detour", Word() as target):
                return self._detour(place, target)
            case OldLink(place, target, is_option):
                now = "`->` with a `<<jump>>` under it" if is_option else "`<<jump>>`"
                return self._maybe_jump(place, target, f"it is Yarn 1, and is now written {now}")
        # A declaration holds whether or not it runs, so it belongs to the dialogue as a whole.
        return []

    def _say(self, line: Line) -> list[Item]:
        if not line.text:
            return []
        step, words = Draft(line.place), line.text
        if line.spoken:
            (name, name_place), (words, place) = line.spoken
            self.speakers.setdefault(name, name_place)
            if _SAFE_KEY.fullmatch(name) and name not in STEP_FIELDS:
                step.put(name, words, place)
            else:
                step.put("speaker", name, name_place).put("text", words, place)
        else:
            step["text"] = words
        return [Say(self._described(step, line, has_copies=False), words)]

    def _described(self, part: Draft, line: Line, has_copies: bool) -> Draft:
        is_copied = has_copies or self._visits[-1].scene in self._story.detoured_to
        if line_id := self._story.line_ids.of(line, is_copied):
            part.put("lineId", *line_id)
        if tags := self._story.line_ids.other_tags(line):
            part["extra"] = {"tags": tags}
        if inserts := effects.inserts(line):
            part["effects"] = inserts
        return part

    def _choices(self, group: Group) -> list[Item]:
        arms = []
        for option in group.options:
            line = option.line
            way = _Way(line.place, [line.guard] if line.guard else [], self._body(option.body))
            arm = self._arm(way, self._cases(way.guards), is_choice=True)
            arm.fields["label"] = line.text or "(no text)"
            self._described(arm.fields, line, has_copies=len(arm.cases) > 1)
            arms.append(arm)
        return [Fork(group.options[0].line.place, "choices", arms)]

    def _line_group(self, group: Group) -> list[Item]:
        ways = []
        for option in group.options:
            line = option.line
            body = self._say(line) + self._body(option.body)
            ways.append(_Way(line.place, [line.guard] if line.guard else [], body))
        return self._one_of(ways, [option.line.text for option in group.options], "line")

    def _one_of(self, ways: list[_Way], names: list[str], noun: str) -> list[Item]:
        """The game picks among the ways whose guards hold, so it is asked about each."""
        arms = []
        for number, (way, name) in enumerate(zip(ways, names, strict=True), 1):
            cases = self._cases(way.guards)
            if len(ways) > 1:
                question = f"the game picks {noun} {number} of {len(ways)} ({name})"
                asked = unsupported(way.place, f"it is in a {noun} group", question)
                cases = [[*case, asked] for case in cases]
            arms.append(self._arm(way, cases))
        # Yarn never skips a group with a way that is always open, so the last such is the fallback.
        always = [n for n, arm in enumerate(arms) if len(ways) > 1 and len(arm.cases[0]) == 1]
        if always:
            arms.append(arms.pop(always[-1]))
            arms[-1].cases.append([])
        return _branches(ways[0].place, arms)

    def _first_of(self, ways: list[_Way]) -> list[Item]:
        place = ways[0].place
        found = [self._cases(way.guards) for way in ways]
        # What follows a way that is always taken must not look like a fault.
        for index, way in enumerate(ways[:-1]):
            if found[index] == [[]]:
                test = way.guards[0].test if way.guards else None
                reason = "it always holds" if test else UNREADABLE
                found[index] = [[unsupported(test.place if test else way.place, reason)]]
        # `$gold < 5` has no condition, but the last test can be turned round.
        last = len(ways) - 1 - (not ways[-1].guards)
        guard = ways[last].guards[0] if ways[last].guards else None
        if guard and guard.test and not guard.once and not is_known(found[last]):
            opposite = self._story.conditions.cases(guard.test, wanted=False)
            if is_known(opposite) and all(opposite):
                otherwise = ways[last + 1].body if ways[last + 1 :] else []
                ways[last:] = [_Way(guard.place, [], otherwise), ways[last]]
                found[last:] = [opposite, [[]]]
        return _branches(place, [self._arm(*each) for each in zip(ways, found, strict=True)])

    def _cases(self, guards: Sequence[Guard]) -> Cases:
        found: Cases = [[]]
        for guard in guards:
            if guard.test:
                more = self._story.conditions.cases(guard.test)
                if len(found) * len(more) > _MOST_CASES:
                    more = [[unsupported(guard.test.place, "it has too many cases")]]
                found = both(found, more)
            if guard.once:
                fresh = Draft(guard.place, kind="FlagNotSet", id=self._story.once_flags[guard])
                found = [[fresh, *case] for case in found]
        return found

    def _arm(self, way: _Way, cases: Cases, is_choice: bool = False) -> Arm:
        for condition in (each for case in cases for each in case):
            if condition["kind"] in ("FlagSet", "FlagNotSet"):
                self.tested.add(condition["id"])
        spent = [self._set(g.place, self._story.once_flags[g]) for g in way.guards if g.once]
        # After a first line they need no step of their own, and still run as that line is shown.
        at = int(bool(way.body) and isinstance(way.body[0], Say) and not is_choice)
        return Arm(Draft(way.place), cases, [*way.body[:at], *spent, *way.body[at:]])

    def _set(self, place: Place, flag: str, is_set: bool = True) -> Item:
        self.changed.add(flag)
        return Do(effects.set_flag(place, flag, is_set))

    def _assign(self, assignment: Assignment) -> list[Item]:
        variables, place, name = self._story.variables, assignment.place, assignment.name
        if name not in variables.flags:
            return [Do(each) for each in effects.other_assignment(assignment, variables)]
        flag, is_inverted = variables.flag(name), variables.is_inverted(name)
        if (value := self._story.conditions.constant(assignment.value)) is not None:
            return [self._set(place, flag, value != is_inverted)]
        true, false = ([self._set(place, flag, each != is_inverted)] for each in (True, False))
        guard = Guard(place, assignment.value)
        return self._first_of([_Way(place, [guard], true), _Way(place, [], false)])

    def _leave(self, place: Place, target: Word | None) -> list[Item]:
        """A jump or a stop ends every node that is running, so no detour returns."""
        left = self._visited(place, self._visits)
        if target is None:
            return [*left, Go(place, None)]
        scene = self._story.scenes.find(target.text, place.source)
        return [*left, Go(place, scene.id if scene else target.text)]

    def _computed_move(self, place: Place, verb: str, target: Expression) -> list[Item]:
        reason = UNREADABLE if target.kind == "broken" else "its target is worked out during play"
        move = Do(unsupported(place, reason, leads="anywhere"))
        if verb == "detour":
            self.left_out.append(None)
            return [move]
        *left, end = self._leave(place, None)
        return [*left, move, end]

    def _detour(self, place: Place, target: Word) -> list[Item]:
        scene = self._story.scenes.find(target.text, place.source)
        if not scene:
            return self._maybe_jump(place, target, "there is no Yarn node to copy in")
        if any(visit.scene is scene for visit in self._visits):
            reason = "it leads back into a node that is still running"
        elif self._depth + scene.depth > DEEPEST:
            reason = f"its copy would be nested more than {DEEPEST} deep"
        elif scene.size > min(self._room, self._story.room_for_copies):
            reason = "too much has been copied in for detours already"
        else:
            self._room -= scene.size
            self._story.room_for_copies -= scene.size
            self._story.copied.add(scene)
            return self._visit(scene)
        self.left_out.append(scene)
        return [*self._maybe_jump(place, target, reason), Do(unsupported(place, reason))]

    def _maybe_jump(self, place: Place, target: Word, reason: str) -> list[Item]:
        """Both the target and what follows stay linked, and the game is asked which comes next."""
        arm = Arm(Draft(place), [[unsupported(place, reason)]], self._leave(target.place, target))
        return _branches(place, [arm])


def _branches(place: Place, arms: list[Arm]) -> list[Item]:
    return arms[0].body if arms[0].cases == [[]] else [Fork(place, "branches", arms)]
