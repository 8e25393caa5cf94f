"""Parts of a board that walls seal off. Neither a link nor a falling tile ever leaves one."""

from collections import Counter

from hub.core.geometry import STEPS
from hub.games.link.board import BLANK, WALL, Board, Cell


def rooms(board: Board) -> list[list[Cell]]:
    """The tiles of each room. All that opens on the outside is one room."""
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


def odd_faces(board: Board, room: list[Cell]) -> list[str]:
    """The faces that need one more tile in this room."""
    counts = Counter(board.cells[cell] for cell in room)
    return [face for face, count in counts.items() if count % 2 and face != BLANK]


def stranded(board: Board) -> Cell | None:
    """A tile in a room whose tiles cannot all be paired, even if a blank may take any face."""
    for room in rooms(board):
        odd = odd_faces(board, room)
        if len(odd) > sum(board.cells[cell] == BLANK for cell in room):
            return next(cell for cell in room if board.cells[cell] in odd)
        if len(room) % 2:
            return room[0]
    return None
