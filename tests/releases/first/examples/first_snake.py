"""Of the moves that the snake survives, take the one that ends nearest to the apple."""


def solve(view):
    def distance_after(move):
        return view.distance(view.ahead(move), view.apple)

    while moves := view.legal_moves():
        yield min(moves, key=distance_after)
