from hub.games.link.board import TileBoard
from hub.games.link.moves import MISS
from hub.views.link.selection import Picker


def picker(layout):
    return Picker(TileBoard.of(layout.split()))


def test_picking_a_tile_again_unselects_it_for_free():
    hands = picker("AA")
    assert [hands.pick(), hands.selected, hands.twins] == [None, (0, 0), [(1, 0)]]
    assert [hands.pick(), hands.selected] == [None, None]


def test_after_a_failed_pair_the_second_tile_is_selected():
    hands = picker("ABCC BA..")
    assert [hands.pick((0, 0)), hands.pick((1, 1)), hands.selected] == [None, MISS, (1, 1)]
    assert [hands.pick((2, 0)), hands.pick((3, 0)), hands.selected] == [MISS, "2,0-3,0", None]


def test_empty_cells_walls_and_the_outside_cost_nothing():
    hands = picker("A.#A")
    assert [hands.pick(point) for point in [(0, 0), (1, 0), (2, 0), (-1, 0), (4, 9)]] == [None] * 5
    assert hands.selected == (0, 0)


def test_hopping_goes_round_the_twins_of_the_selection():
    hands = picker("BABA ABAB")
    hands.pick((3, 0))
    stops = []
    for backward in (False, False, False, False, True):
        hands.hop(backward)
        stops.append(hands.cursor)
    assert stops == [(0, 1), (2, 1), (1, 0), (0, 1), (1, 0)]


def test_hopping_from_an_empty_cell_finds_the_nearest_tile():
    hands = picker("...A .A..")
    hands.hop()
    assert hands.cursor == (1, 1)


def test_the_cursor_stops_at_the_edge():
    hands = picker("AAB BCC")
    hands.step("R", 4)
    hands.step("U")
    assert hands.cursor == (2, 0)


def test_a_selection_does_not_outlive_its_board():
    hands = picker("AABB")
    hands.pick()
    hands.follow(TileBoard.of(["AABB"]))
    assert hands.selected == (0, 0)
    hands.follow(TileBoard.of(["BBAA"]))
    assert hands.selected is None
