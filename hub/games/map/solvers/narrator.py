"""Turns the searches' vertices and color indices into remarks about regions and colors."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import count, islice
from typing import Any

from hub.core.i18n import N_
from hub.core.remarks import LISTED, Fact, Listing, Remark, Say, StepKind, Where
from hub.games.map.solvers.graph import BLANK, Graph

DRAFT = "draft"
"""The `picture` of a remark whose facts hold the whole coloring that is being worked on."""


@cache
def _resuming(kind: StepKind) -> StepKind:
    says = N_("It shares its time between several searches. This one now goes on where it paused.")
    return kind.code.step(kind.line, "resume", says)


class MapNarrator:
    def __init__(
        self,
        say: Say,
        graph: Graph,
        name: Callable[[int], str],
        bounds: Callable[[], dict[str, Any]],
    ) -> None:
        self._say, self._graph, self._bounds = say, graph, bounds
        self.region_name = name
        self._members: list[list[str]] = [[] for _vertex in graph.edges]
        for region, vertex in enumerate(graph.vertex_of):
            self._members[vertex].append(name(region))
        self._draft: Sequence[int] | None = None
        self._drafts = deque[Sequence[int]](maxlen=8)
        """Those of the latest searches, which take turns."""
        self._givens: dict[int, int] = {}
        self._numbers: list[int] = []

    def name(self, vertex: int) -> str:
        return self._members[vertex][0]

    def names(self, vertices: Iterable[int]) -> list[str]:
        names = list(map(self.name, islice(vertices, LISTED + 1)))
        return names[:LISTED] + ["..."] * (len(names) > LISTED)

    def listing(self, title: str, entries: Iterable[tuple[int, Any]], size: int) -> Listing:
        return Listing(
            title, [(self.name(v), detail) for v, detail in islice(entries, LISTED)], size
        )

    def number(self, draft: Sequence[int], color: int) -> int:
        """A color as the player sees it. One that an anchor has takes its given number."""
        anchors = self._graph.anchors.items()
        givens = {draft[v]: given for v, given in anchors if v < len(draft) and draft[v] != BLANK}
        if givens != self._givens:
            self._givens, self._numbers, self._draft = givens, [], None
        if color >= len(self._numbers):
            spare = (number for number in count(1) if number not in givens.values())
            self._numbers = [givens.get(index) or next(spare) for index in range(2 * color + 8)]
        return 0 if color == BLANK else self._numbers[color]

    def tell(
        self,
        kind: StepKind,
        draft: Sequence[int] | None,
        vertex: int | None = None,
        values: Mapping[str, Any] = {},
        *,
        changed: Iterable[int] = (),
        notes: Mapping[int, Mapping[str, int]] = {},
        lit: Iterable[int] = (),
        listings: Sequence[Listing] = (),
        counts: Mapping[str, int] = {},
    ) -> None:
        """`vertex`, `changed` and `notes` say what is new in the draft. Another draft is all new.

        `notes` has, by vertex, such values as its saturation. A blank region shows the first.
        """
        facts: dict[Where, Fact] = {}
        forgets = False
        if draft is not None and not (self._drafts and draft is self._drafts[-1]):
            resumed = any(draft is earlier for earlier in self._drafts)
            self._drafts.append(draft)
            if resumed and kind.does != "better":
                self.tell(_resuming(kind), draft, listings=listings, counts=counts)
        if draft is not None:
            if color := self.number(draft, BLANK if vertex is None else draft[vertex]):
                values = {"color": color, **values}
            if forgets := draft is not self._draft and draft != self._draft:
                changed = (v for v, color in enumerate(draft) if color != BLANK)
            self._draft = draft
            for one in {*changed, *notes, *([] if vertex is None else [vertex])}:
                fact = self._fact(draft, one, notes.get(one, {}))
                facts |= dict.fromkeys(self._members[one], fact)
        at = None if vertex is None else self.name(vertex)
        places = [name for one in lit for name in self._members[one]]
        picture = None if self._draft is None else DRAFT
        counts = {**self._bounds(), **counts}
        self._say(Remark(kind, at, values, facts, listings, counts, places, (), forgets, picture))

    def _fact(self, draft: Sequence[int], vertex: int, notes: Mapping[str, int]) -> Fact:
        if color := self.number(draft, draft[vertex]):
            return Fact(N_("colored"), "", None, {N_("color number"): color, **notes}, color)
        return Fact(N_("blank"), next(iter(notes.values()), ""), None, notes)
