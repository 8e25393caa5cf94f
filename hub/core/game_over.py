"""How a user's Python solver learns that its game has ended."""


class GameOver(BaseException):
    """Raised at the `yield` of the last move. `except Exception` does not catch it."""

    def __init__(self, status: str, message: str, steps: int, score: int) -> None:
        super().__init__(message)
        self.status, self.message, self.steps, self.score = status, message, steps, score
