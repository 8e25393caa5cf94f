"""Whether a snake is trapped, in any mix of modes, with the apples on the board and no new ones."""

from hub.core.geometry import STEPS
from hub.core.solver import Work
from hub.core.state import Move
from hub.games.snake.escape import EFFORT, Escape, EscapeSearch
from hub.games.snake.modes import Modes
from hub.games.snake.rules import SnakeState

_EFFORT_WITHOUT_EATING = 20_000


def only_grows(modes: Modes) -> bool:
    """Whether a meal does nothing but lengthen the snake."""
    return not (modes.portals or modes.reverse or modes.bricks or modes.poison)


def find_escape(state: SnakeState, effort: int = EFFORT) -> Work[Escape]:
    """Moves that survive as many steps as the snake is long, or that win.

    An escape that eats nothing is preferred: no apple that falls later can spoil it.
    """
    steps, fruit = len(state.body), [*state.apples, *state.poison]
    without_eating = EscapeSearch(state.board, state.body, state.solid_tail, blocked=fruit)
    escape = yield from without_eating.run(min(effort, _EFFORT_WITHOUT_EATING))
    if len(escape.moves) == steps:
        return escape
    if only_grows(state.modes):
        return (yield from _search(state, steps, _meals_to_win(state)).run(effort))
    return (yield from _play_out(state, steps, effort))


def escape_by_another_move(state: SnakeState, played: Move, effort: int = EFFORT) -> Work[str]:
    """The moves of an escape that does not begin with `played`. Empty if none was found."""
    for move in filter(state.survives, STEPS):
        if move != played:
            after = state.without_new_apples()
            after.apply(move)
            rest = Escape(True) if after.outcome else (yield from find_escape(after, effort))
            if rest.exists:
                return (move + rest.moves)[: len(state.body)]
    return ""


def _play_out(start: SnakeState, steps: int, effort: int) -> Work[Escape]:
    """Tries moves by the real rules. The fast search prunes them, taking any meal as a rescue."""
    stack, seen = [(start.without_new_apples(), "")], set()
    while stack:
        state, moves = stack.pop()
        if state.outcome or len(moves) == steps:
            return Escape(True, moves, wins=state.outcome is not None)
        key = tuple(state.body), tuple(state.apples), state.poison, state.bricks, len(moves)
        if key in seen:
            continue
        seen.add(key)
        search = _search(state, steps - len(moves), meals_to_win=1)
        relaxed = yield from search.run(effort)
        effort -= search.effort + len(state.body) + state.board.size // 100
        if relaxed.exists is None or effort < 0:
            return Escape(None)
        if not relaxed.wins and len(relaxed.moves) == steps - len(moves):
            return Escape(True, moves + relaxed.moves)
        options = filter(state.survives, STEPS) if relaxed.exists else ()
        for move in sorted(options, key=relaxed.moves.startswith):
            after = state.copy()
            after.apply(move)
            stack.append((after, moves + move))
        yield None
    return Escape(False)


def _search(state: SnakeState, steps: int, meals_to_win: int) -> EscapeSearch:
    return EscapeSearch(
        state.board, state.body, state.solid_tail, state.apples, state.poison, steps, meals_to_win
    )


def _meals_to_win(state: SnakeState) -> int:
    modes, room = state.modes, len(state.board.floor) - len(state.body)
    meals = len(state.apples) if modes.puzzle else room
    return min(meals, modes.goal - state.score) if modes.goal else meals
