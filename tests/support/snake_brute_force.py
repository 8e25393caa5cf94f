"""Whether a snake is trapped, by trying every move. It shares no code with the hub."""

from dataclasses import dataclass

DELTAS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


@dataclass
class Rules:
    width: int
    height: int
    wrap: bool
    floor: set
    solid_tail: bool

    def ahead(self, point, move):
        x, y = point[0] + DELTAS[move][0], point[1] + DELTAS[move][1]
        return (x % self.width, y % self.height) if self.wrap else (x, y)

    def step(self, body, apples, move):
        """The body and the apples after a move, or `None` if it is fatal."""
        head = self.ahead(body[0], move)
        in_the_way = body if self.solid_tail or len(body) <= 2 else body[:-1]
        if head not in self.floor or head in in_the_way:
            return None
        return [head, *(body if head in apples else body[:-1])], apples - {head}

    def can_survive(self, body, apples, steps):
        if not steps or len(body) == len(self.floor):
            return True
        afters = (self.step(body, apples, move) for move in DELTAS)
        return any(self.can_survive(*after, steps - 1) for after in afters if after)

    def is_escape(self, body, apples, moves):
        needed = len(body)
        for move in moves:
            if not (after := self.step(body, apples, move)):
                return False
            body, apples = after
        return len(moves) == needed or len(body) == len(self.floor)
