"""Finds tiles that walls make impossible to clear, however the game is played."""

from collections import Counter

from hub.core.geometry import STEPS
from hub.games.link.board import BLANK, WALL, Cell, TileBoard


def rooms(board: TileBoard) -> list[list[Cell]]:
    """The tiles of each part that walls seal off. Neither a link nor a tile ever leaves one."""
    if WALL not in board.cells:
        return [board.tiles()]
    unseen = {(x, y) for x in range(-1, board.width + 1) for y in range(-1, board.height + 1)}
    unseen -= {board.point(cell) for cell in board.showing(WALL)}
    found = []
    for start in map(board.point, board.tiles()):
        if start not in unseen:
            continue
        unseen.remove(start)
        room = [start]
        for x, y in room:
            for dx, dy in STEPS.values():
                if (near := (x + dx, y + dy)) in unseen:
                    unseen.remove(near)
                    room.append(near)
        found.append(sorted(board.cell(point) for point in room if board.face(point)))
    return found


def odd_faces(board: TileBoard, room: list[Cell]) -> list[str]:
    """The faces that need one more tile in this room."""
    counts = Counter(board.cells[cell] for cell in room)
    return [face for face, count in counts.items() if count % 2 and face != BLANK]


def stranded(board: TileBoard) -> Cell | None:
    """A tile in a room whose tiles cannot all be paired, even if a blank may take any face."""
    for room in rooms(board):
        odd = odd_faces(board, room)
        if len(odd) > sum(board.cells[cell] == BLANK for cell in room):
            return next(cell for cell in room if board.cells[cell] in odd)
        if len(room) % 2:
            return room[0]
    return None


def out_of_reach(board: TileBoard) -> Cell | None:
    """A tile that no link could join to a twin, even with nothing but walls in the way."""
    if WALL not in board.cells:
        return None
    tiles, cells = board.tiles(), board.cells
    bare = board.without(set(tiles))
    # Twins that touch need no room for a link.
    for tile in sorted(set(tiles).difference(*board.touching())):
        twins = tiles if cells[tile] == BLANK else board.showing(cells[tile]) + board.showing(BLANK)
        goals = {place for twin in twins if twin != tile for place in board.places(twin)}
        ends = ((start, goal) for start in board.places(tile) for goal in goals if goal != start)
        if not any(bare.linked(*pair) for pair in ends):
            return tile
    return None
