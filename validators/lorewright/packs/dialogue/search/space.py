"""The states of a campaign, and the moves between them.

A space may be a slice, which tracks only some variables and has only some dialogues. It then has
every playthrough of the whole campaign, and some more. So what cannot happen in a slice cannot
happen at all, and what can must still be tried in the whole.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.facts import (
    ALWAYS,
    ENDLESS,
    EVERYTHING,
    IN_PARTY,
    IN_RESERVE,
    NO_CHANGE,
    Guard,
    Known,
    Ranges,
)
from lorewright.packs.dialogue.search.graph import (
    BEAT,
    BRANCHES,
    CHOICES,
    END,
    OFFER,
    OPEN,
    Door,
    Edge,
    Graph,
    Launch,
    Partner,
)
from lorewright.packs.dialogue.search.states import (
    BATTLE,
    BEATS,
    CAMP,
    FIGHT,
    LAUNCH,
    LOSE,
    WIN,
    Effort,
    Move,
    State,
    Trust,
)
from lorewright.packs.dialogue.search.variables import HERO

_new = tuple.__new__


class Space:
    def __init__(
        self,
        graph: Graph,
        trust: Trust,
        effort: Effort,
        tracked: int = EVERYTHING,
        doors: int = EVERYTHING,
        *,
        loose: int = 0,
        carries: bool = True,
        merges_stages: bool = False,
    ) -> None:
        """A `loose` door may be used or passed by whenever its guard holds, however often.

        Unless it `carries`, amounts are forgotten between one beat and the next.
        """
        self.graph = graph
        self.trust = trust
        self.effort = effort
        self.tracked = tracked | graph.variables.declined
        self.doors = doors & ((1 << len(graph.doors)) - 1)
        self.loose = loose
        self.carries = carries
        self.merges_stages = merges_stages
        self._is_sure = trust is Trust.NONE
        own = [graph.doors[bit] for bit in facts.bits(self.doors)]
        self.ready = facts.union(door.bit for door in own if door.when_ready)
        self._opened = [door for door in own if door.sort == OPEN]
        self.beats = facts.union(door.bit for door in own if door.sort == BEAT)
        self.launches = self._merged_launches() if merges_stages else graph.launches
        self.partners = [
            replace(partner, topics=topics)
            for partner in graph.partners
            if (topics := [door for door in partner.topics if door.bit & self.doors])
        ]

    @cached_property
    def partners_of(self) -> dict[Door, list[Partner]]:
        found: dict[Door, list[Partner]] = defaultdict(list)
        for partner in self.partners:
            for door in partner.topics:
                found[door].append(partner)
        return found

    @cached_property
    def _answering(self) -> "Space":
        return self.trusting(Trust.ANSWERS)

    def trusting(self, trust: Trust) -> "Space":
        return Space(
            self.graph,
            trust,
            self.effort,
            self.tracked,
            self.doors,
            loose=self.loose,
            carries=self.carries,
            merges_stages=self.merges_stages,
        )

    def start(self) -> State:
        variables, start = self.graph.variables, self.graph.story.campaign.get("start", {})
        owned = [
            variables.bit(HERO, n) for n in (*start.get("party", ()), *start.get("reserve", ()))
        ]
        ranges = tuple((bit, IN_RESERVE, IN_PARTY) for bit in sorted(owned) if bit & self.tracked)
        return State(CAMP, (0, variables.flags & self.tracked, self.lasting(ranges)))

    def lasting(self, ranges: Ranges) -> Ranges:
        """What is still known of the amounts after play outside dialogue.

        A game may or may not take heroes away. So no fault is shown by losing one, and nothing is
        ruled out by keeping one.
        """
        heroes = self.graph.variables.heroes * self._is_sure
        return tuple((bit, IN_RESERVE, ENDLESS) for bit, low, _ in ranges if low and bit & heroes)

    def moves(self, state: State) -> Iterable[Move]:
        if state.at >= 0:
            self.effort.spend(1 + len(self.graph.nodes[state.at].edges) // 2)
            return self.steps(state)
        self.effort.spend(2)
        if state.at == CAMP:
            return self._in_camp(state)
        if state.at == BEATS:
            return self.beats_due(state)
        return self.in_battle(state) if state.at == BATTLE else ()

    def steps(self, state: State, takes_first: bool = False) -> list[Move]:
        """The moves from a node. With `takes_first`, only the first visible choice is taken."""
        node = self.graph.nodes[state.at]
        known = state.known
        moves = []
        if node.sort == BRANCHES or (takes_first and node.sort == CHOICES):
            judge = self._answering if state.at in self.graph.harmless else self
            for index, case in judge._first([edge.guard for edge in node.edges], known):
                if edge := node.fallback if index is None else node.edges[index]:
                    moves.append(self.along(state, edge, case))
        else:
            for edge in node.edges:
                if edge.guard is ALWAYS:
                    moves.append(self.along(state, edge, known))
                elif case_ := self.assume(edge.guard, known):
                    moves.append(self.along(state, edge, case_))
            if node.fallback:
                cases = self.all_failing([edge.guard for edge in node.edges], known)
                moves += [self.along(state, node.fallback, case) for case in cases]
        if node.asides and self.trust is Trust.ASIDES:
            moves += [self.along(state, edge, known) for edge in node.asides]
        return moves

    def along(self, state: State, edge: Edge, known: Known) -> Move:
        after = known
        if edge.change is not NO_CHANGE:
            graph = self.graph
            owner = None if self.carries else graph.nodes[edge.source].dialogue
            after = facts.changed(edge.change, known, self.tracked, graph.ceilings[owner])
        if edge.target != END:
            # The hottest line of a search, so it goes round the tuples' own constructors.
            return _new(Move, (edge, known, _new(State, (edge.target, after, *state[2:])), None))
        on, off, ranges = after
        declined = self.graph.variables.declined
        seen = state.seen if on & declined else state.seen | state.offer
        if not (self.carries and state.back == BEATS):
            ranges = self.lasting(ranges)
        after = on & ~declined, off | declined, ranges
        ended = State(state.back, after, seen, state.unlocked, state.cleared, state.launch)
        return Move(edge, known, ended)

    def within(self, state: State, move: Move, ranges: Ranges) -> Move | None:
        """The move, for those amounts only. None if it cannot be made with them."""
        if not ranges:
            return move
        if (fitted := facts.narrowed(move.known[2], ranges)) is None:
            return None
        known = move.known[0], move.known[1], fitted
        if isinstance(move.way, str):
            return move._replace(known=known)
        if move.way.door:
            return move._replace(known=known, to=move.to._replace(known=known))
        return self.along(state, move.way, known)

    def assume(self, guard: Guard, known: Known) -> Known | None:
        if guard.is_unknown and self._is_sure:
            return None
        return facts.assume(guard, known, self.tracked)

    def all_failing(self, guards: Sequence[Guard], known: Known) -> Iterator[Known]:
        pending = [(0, known)]
        while pending:
            index, known = pending.pop()
            if index == len(guards):
                yield known
                continue
            cases = facts.deny(guards[index], known, self.tracked, self._is_sure)
            self.effort.spend(len(cases) > 1)
            pending += [(index + 1, case) for case in reversed(cases)]

    def _first(self, guards: Iterable[Guard], known: Known) -> Iterator[tuple[int | None, Known]]:
        """Each case of which guard is the first to hold. None where none does."""
        cases = [known]
        for index, guard in enumerate(guards):
            yield from ((index, held) for case in cases if (held := self.assume(guard, case)))
            failing = (facts.deny(guard, case, self.tracked, self._is_sure) for case in cases)
            cases = list(dict.fromkeys(case for each in failing for case in each))
            if not cases:
                return
            self.effort.spend(len(cases) - 1)
        yield from ((None, case) for case in cases)

    def _in_camp(self, state: State) -> Iterator[Move]:
        replayed = set()
        for index, launch in enumerate(self.launches):
            if launch.after & ~state.cleared:
                continue
            is_new = launch.clears & ~state.cleared or launch.unlocks & self.doors & ~state.unlocked
            if not is_new and not self._recruits_of(launch):
                # Replays differ only in the beats that they make due.
                due = (launch.starts | state.unlocked | self.ready) & self.beats & ~state.seen
                key = due, launch.starts & due
                if not due or key in replayed:
                    continue
                replayed.add(key)
            yield self.launch(state, index)
        for partner in self.partners:
            yield from self.talks(state, partner)
        for door in self._opened:
            yield from self.openings(state, door)

    def launch(self, state: State, index: int) -> Move:
        return Move(
            LAUNCH, state.known, state._replace(at=BEATS, launch=index), self.launches[index]
        )

    def talks(self, state: State, partner: Partner) -> Iterator[Move]:
        if (known := self.assume(partner.guard, state.known)) is None:
            return
        for door in partner.topics if self.loose else ():
            if door.bit & self.loose and (case_ := self.assume(door.edges[0].guard, known)):
                yield self._opening(state, door.edges[0], case_, 0)._replace(detail=partner)
        order = [door for door in partner.topics if not door.bit & (state.seen | self.loose)]
        order += [door for door in partner.topics if door.bit & state.seen and not door.is_once]
        for index, case in self._first((door.edges[0].guard for door in order), known):
            if index is not None:
                door = order[index]
                yield self._opening(state, door.edges[0], case, door.bit)._replace(detail=partner)

    def openings(self, state: State, door: Door) -> Iterator[Move]:
        known = self.assume(door.edges[0].guard, state.known)
        if known and not door.bit & state.seen:
            for edge in door.edges:
                yield self._opening(state, edge, known, door.bit * door.is_once & ~self.loose)

    def beats_due(self, state: State) -> Iterator[Move]:
        due = self.launches[state.launch].starts | state.unlocked
        tried: list[Door] = []

        waiting = (due | self.ready) & self.beats & ~state.seen
        for bit in facts.bits(waiting & self.loose):
            edge = self.graph.doors[bit].edges[0]
            if known := self.assume(edge.guard, state.known):
                yield self._opening(state, edge, known, 0)

        def guards() -> Iterator[Guard]:
            for bit in facts.bits(waiting & ~self.loose):
                door = self.graph.doors[bit]
                for guard in [door.edges[0].guard] if bit & due else door.when_ready:
                    tried.append(door)
                    yield guard

        for index, case in self._first(guards(), state.known):
            if index is None:
                yield Move(
                    FIGHT,
                    case,
                    state._replace(at=BATTLE, known=(case[0], case[1], self.lasting(case[2]))),
                )
            else:
                yield self._opening(state, tried[index].edges[0], case, tried[index].bit)

    def in_battle(self, state: State) -> Iterator[Move]:
        launch = self.launches[state.launch]
        recruits = self._recruits_of(launch)
        joined = {door.recruit for door in recruits if door.bit & state.seen}
        for door in recruits:
            known = self.assume(door.edges[0].guard, state.known)
            if known and door.recruit not in joined:
                move = self._opening(state, door.edges[0], known, 0)
                yield move._replace(to=move.to._replace(offer=door.bit * (door.sort == OFFER)))
        seen = state.seen
        if not self.graph.story.campaign["permanentRecruits"]:
            seen &= ~facts.union(door.bit for door in recruits)
        unlocked = state.unlocked | launch.unlocks & self.doors
        won = State(CAMP, state.known, seen, unlocked, state.cleared | launch.clears)
        yield Move(WIN, state.known, won, launch)
        yield Move(LOSE, state.known, State(CAMP, state.known, seen, state.unlocked, state.cleared))

    def _opening(self, state: State, edge: Edge, known: Known, marks: int) -> Move:
        _, _, seen, unlocked, cleared, launch, _, _ = state
        opened = State(edge.target, known, seen | marks, unlocked, cleared, launch, state.at)
        return Move(edge, known, opened)

    def _recruits_of(self, launch: Launch) -> list[Door]:
        return [door for door in launch.recruits if door.bit & self.doors]

    def _merged_launches(self) -> list[Launch]:
        merged: list[Launch] = []
        goes_on, last_starts = False, 0
        for each in self.graph.launches:
            starts = each.starts & self.doors
            is_plain = not (each.recruits and self._recruits_of(each))
            if goes_on and is_plain and each.after and starts == last_starts:
                merged[-1].stages += each.stages
                merged[-1].clears |= each.clears
                merged[-1].unlocks = each.unlocks
            else:
                merged.append(replace(each, stages=list(each.stages)))
            goes_on, last_starts = is_plain and not each.unlocks & self.doors, starts
        return merged
