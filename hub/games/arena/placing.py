"""Where snakes start and food falls. Saves rely on every choice made here."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from hub.core.board import Board
from hub.core.chance import draw
from hub.core.geometry import STEPS, Point
from hub.core.state import Move

if TYPE_CHECKING:
    from hub.games.arena.scenario import ArenaScenario


def starts(scenario: ArenaScenario, seed: int) -> list[Point]:
    """The marked starts, then the corners and the middles of the sides, one cell in."""
    board = scenario.board
    (left, top), (right, bottom) = (1, 1), (board.width - 2, board.height - 2)
    x, y = _center(board)
    corners = [(left, top), (left, bottom), (right, top), (right, bottom)]
    middles = [(left, y), (x, top), (x, bottom), (right, y)]
    first, second = (corners, middles) if draw(seed, "corners first", 0, 2) else (middles, corners)
    wanted = [cell for group in (scenario.starts, first, second) for cell in _shuffled(group, seed)]
    taken: list[Point] = []
    for spot in wanted[: scenario.snakes]:
        free = (cell for cell in scenario.floor if cell not in taken)
        taken.append(min(free, key=lambda cell: board.distance(cell, spot)))
    return taken


def facing(board: Board, head: Point, heads: Collection[Point]) -> Move:
    """The way with the longest clear run, for a person who has not steered yet."""

    def run(move: Move) -> int:
        cell, steps = board.ahead(head, move), 0
        while board.is_floor(cell) and cell not in heads:
            cell, steps = board.ahead(cell, move), steps + 1
        return steps // 2 if cell in heads else steps

    return max(STEPS, key=run)


def first_food(scenario: ArenaScenario, heads: Sequence[Point], seed: int) -> frozenset[Point]:
    """One diagonally beside each head, away from the center and in no corner; one in the center."""
    if not scenario.food:
        return frozenset()
    board, food = scenario.board, set[Point]()
    center_x, center_y = center = _center(board)
    corners = {(x, y) for x in (0, board.width - 1) for y in (0, board.height - 1)}
    for number, (x, y) in enumerate(heads):
        outward = [
            (x + dx, y + dy)
            for dx in (-1, 1)
            for dy in (-1, 1)
            if dx * (x - center_x) > 0 or dy * (y - center_y) > 0
        ]
        taken = {*food, *heads, *corners}
        if spots := [cell for cell in outward if board.is_floor(cell) and cell not in taken]:
            food.add(spots[draw(seed, "first food", number, len(spots))])
    return frozenset(food | ({center} - {*heads} - board.walls))


def new_food(
    scenario: ArenaScenario,
    food: Collection[Point],
    bodies: Sequence[Sequence[Point]],
    seed: int,
    turn: int,
) -> list[Point]:
    """Tops food up to the least, or else adds one by chance. None falls beside a head."""
    count = (
        max(0, scenario.food - len(food)) or draw(seed, "feed", turn, 100) < scenario.food_chance
    )
    if not count:
        return []
    taken = {*food, *(cell for body in bodies for cell in body)}
    taken.update(scenario.board.ahead(body[0], move) for body in bodies for move in STEPS)
    free = [cell for cell in scenario.floor if cell not in taken]
    count = min(count, len(free))
    return [free.pop(draw(seed, f"food {one}", turn, len(free))) for one in range(count)]


def _center(board: Board) -> Point:
    return (board.width - 1) // 2, (board.height - 1) // 2


def _shuffled(cells: Sequence[Point], seed: int) -> list[Point]:
    return sorted(cells, key=lambda cell: draw(seed, f"start {cell[0]},{cell[1]}", 0, 2**32))
