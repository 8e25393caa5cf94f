"""Snake games for tests, and a referee that shares no code with the rules."""

from hub.core.match import Match
from hub.core.run import Run
from hub.games.snake.game import GAME

DELTAS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def scenario(**keys):
    return GAME.scenario_type.read({"game": "snake", **keys})


def new_match(seed=1, **keys):
    return Match.deal(GAME, scenario(**keys), seed)


def put_apple(match, point):
    state = match.state
    state.fallen[-1] = cell = state.board.cell(point)
    state.apples = {cell: cell}


def solve(match, solver):
    Run(match, GAME.solver(solver)).finish()
    return match


def referee(match):
    """Play the JSON result again from scratch. Gives "solved", "dead" or "alive"."""
    result, rules = match.result(), match.dealt
    rows = (rules.grid or "").split()
    floor = {
        (x, y)
        for x in range(rules.width)
        for y in range(rules.height)
        if not rows or rows[y][x] != "#"
    }
    body = [tuple(point) for point in result["body"]]
    apples = [tuple(point) for point in result["apples"]]
    assert len(set(body)) == rules.length and set(body) <= floor
    for count, move in enumerate(result["moves"], 1):
        x, y = body[0][0] + DELTAS[move][0], body[0][1] + DELTAS[move][1]
        head = (x % rules.width, y % rules.height) if rules.wrap else (x, y)
        in_the_way = body if rules.solid_tail or len(body) == 2 else body[:-1]
        if head not in floor or head in in_the_way:
            assert count == len(result["moves"])
            return "dead"
        body.insert(0, head)
        if head == apples[0]:
            apples.pop(0)
            assert not apples or (apples[0] in floor and apples[0] not in body)
        else:
            body.pop()
    assert len(body) == result["length"]
    return "solved" if set(body) == floor else "alive"
