"""Fair deals: real shuffles, kept only if a search has won them."""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle

from hub.core.errors import BadInput, Problem
from hub.core.i18n import _
from hub.core.solver import finish
from hub.games.link.board import BLANK, Board, Cell, Pair
from hub.games.link.rooms import odd_faces, rooms, stranded
from hub.games.link.scenario import LinkScenario
from hub.games.link.solvers.search import Search, search

FACES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ23456789abdefghmnqrty"
"""No two look alike. With more faces than these, hardly any large shuffle can be won."""

SHUFFLE_EFFORT = 4
"""Positions that a shuffle may cost before it is dropped, for each of its pairs."""
DEAL_EFFORT = 6000
"""Positions that shuffling may cost in all, and then building a deal."""
TRIES_BEFORE_FEWER_FACES = 8


def deal(scenario: LinkScenario, chance: random.Random) -> Board:
    """The scenario's board with a face for each blank, so that it can be won."""
    layout = scenario.board
    if (cell := stranded(layout)) is not None:
        message = _(
            "Walls shut this tile in with others that cannot all be paired, so no deal can be "
            "won. Open a wall, or add a ? beside it."
        )
        raise BadInput(_problem(scenario, message, cell))
    faces = _faces(layout, scenario.faces)
    if board := _winnable_shuffle(layout, faces, chance):
        return board
    finding = finish(_WildSearch(layout, chance).run(DEAL_EFFORT))
    if finding.winnable:
        return _faced(layout, finding.line, faces, chance)
    if finding.winnable is None:
        message = _(
            "No deal that can be won was found: walls or fixed tiles seem to keep tiles apart. "
            "Open a wall, or turn some fixed tiles into ?."
        )
    else:
        message = _(
            "No deal of this layout can be won: walls or fixed tiles keep some tiles apart. "
            "Open a wall, or turn some fixed tiles into ?."
        )
    raise BadInput(_problem(scenario, message, layout.cells.index(BLANK)))


def _problem(scenario: LinkScenario, message: str, cell: Cell) -> Problem:
    assert scenario.grid, "a plain rectangle can always be dealt"
    return scenario.grid.problem(message, *scenario.board.point(cell))


def _faces(layout: Board, most: int) -> list[str]:
    """The faces to deal, the layout's own first. Each gets four tiles if it can, for a choice."""
    fixed = [face for face in layout.faces() if face != BLANK]
    fixed.sort(key=lambda face: layout.cells.count(face) % 2 == 0)
    return list(dict.fromkeys([*fixed, *FACES]))[: min(most, max(1, layout.pairs_left // 2))]


def _winnable_shuffle(layout: Board, faces: list[str], chance: random.Random) -> Board | None:
    spent = tries = 0
    parts = rooms(layout)
    while spent < DEAL_EFFORT and tries < 60:
        board = _shuffled(layout, parts, faces, chance)
        attempt = search(board, chance)
        if finish(attempt.run(SHUFFLE_EFFORT * layout.pairs_left)).winnable:
            return board
        spent, tries = spent + attempt.effort, tries + 1
        if tries % TRIES_BEFORE_FEWER_FACES == 0:
            faces = faces[: max(1, len(faces) * 7 // 8)]
    return None


def _shuffled(
    layout: Board, parts: list[list[Cell]], faces: list[str], chance: random.Random
) -> Board:
    """Deal whole pairs to each room, as evenly over the faces as they go."""
    supply = cycle(sorted(faces, key=layout.cells.count))
    dealt: list[tuple[Cell, str]] = []
    for room in parts:
        blanks = [cell for cell in room if layout.cells[cell] == BLANK]
        hand = odd_faces(layout, room)
        while len(hand) < len(blanks):
            hand += [next(supply)] * 2
        chance.shuffle(hand)
        dealt += zip(blanks, hand, strict=True)
    return layout.refaced(dealt)


class _WildSearch(Search):
    """Clears a layout in which a blank is the twin of any tile. It finds a deal if there is one."""

    def _options(self, board: Board) -> Iterator[Pair]:
        tiles, cells = board.tiles(), board.cells
        self._chance.shuffle(tiles)
        odd = odd_faces(board, tiles)
        spare = cells.count(BLANK) > len(odd)
        for one, other in board.links_among(tiles):
            faces = {cells[one], cells[other]}
            if len(faces) == 1:
                if spare or BLANK not in faces:
                    yield one, other
            elif BLANK in faces and (spare or not faces.isdisjoint(odd)):
                yield one, other


def _faced(layout: Board, line: Sequence[Pair], faces: list[str], chance: random.Random) -> Board:
    """Make twins of the two tiles of each pair in a line that clears the layout."""
    supply = cycle(chance.sample(faces, len(faces)))
    board, origin = layout, {cell: cell for cell in layout.tiles()}
    dealt: list[tuple[Cell, str]] = []
    for pair in line:
        fixed = [board.cells[cell] for cell in pair if board.cells[cell] != BLANK]
        face = fixed[0] if fixed else next(supply)
        dealt += [(origin[cell], face) for cell in pair]
        origin |= {target: origin[source] for source, target in board.falls(pair)}
        board = board.without(pair)
    return layout.refaced(dealt)
