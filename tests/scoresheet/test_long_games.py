"""What a long game costs, counted in lines of Python run, which no busy machine changes."""

import sys

import pytest
from django.test import Client

from scorekeeper.games import folds
from scorekeeper.games.exports.format import read_export
from scorekeeper.games.exports.verifying import verify
from scorekeeper.games.models import Game
from scorekeeper.scoresheet.reader import Reader
from scorekeeper.scoresheet.rows import consequences_of, row_documents
from tests.fixtures import api as over_http
from tests.scoresheet.memory import KeptGame, event, hand


def lines_run(work):
    count = 0

    def trace(frame, what, _argument):
        nonlocal count
        count += what == "line"
        return trace if "/scorekeeper/" in frame.f_code.co_filename else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return count


def misdealt(hands):
    """The banker's Joker, which never ends. One dealer deals throughout, so rows have findings."""
    return [
        event("deal", dealer=0),
        event("bid", seat=1, points=1),
        event("result", match=1),
    ] * hands


def readings(game):
    def page(path):
        headers = {"Authorization": f"Bearer {game.tokens['viewer']}"}
        assert Client().get(game.path + path, headers=headers).status_code == 200

    def whole_history():
        for after in range(0, game.head["seq"], 15):
            game.read(f"/events?after_seq={after}&limit=15")

    return {
        "game": lambda: game.read("?with_sheet=true"),
        "history": whole_history,
        "csv": lambda: game.get("/sheet.csv"),
        "export": lambda: verify(read_export(game.get("/export").content)),
        "page": lambda: page(""),
        "history page": lambda: page("/history"),
        "players page": lambda: page("/players"),
    }


def test_reading_a_game_with_a_substitute_is_linear(api):
    game, costs = api.start("banker"), []
    game.record(over_http.event("substitute", seat=1, name="Dmitri"))
    for _ in range(3):
        events = [over_http.event(each["type"]) | each for each in misdealt(15)]
        game.record(*events, acknowledge=["wrong_dealer"])
        costs.append({})
        for name, read in readings(game).items():
            # Once for whatever is done only on the first request, then from a cold cache.
            read()
            folds.forget(Game.objects.get().id)
            costs[-1][name] = lines_run(read)
    for name in costs[0]:
        short, middle, long = (cost[name] for cost in costs)
        assert 0 < long - middle <= 1.01 * (middle - short), name


@pytest.mark.parametrize("change", ["a new hand", "the last row struck out"])
def test_a_preview_costs_the_same_however_long_the_game(change):
    def cost(hands):
        game = KeptGame("banker")
        game.record(*misdealt(hands), acknowledge=["wrong_dealer"])
        strike = event("revision", of=game.folded.state.rows[-1].row.id, entries=[])
        events = misdealt(1) if change == "a new hand" else [strike]
        after = game.judge(*events, acknowledge=["wrong_dealer"]).folded
        return lines_run(lambda: consequences_of(game.reader(), Reader(after, "en")))

    cost(2)
    assert cost(60) == cost(5)


def test_a_preview_lists_exactly_the_rows_that_read_differently():
    def effects(reader):
        rows = row_documents(reader)
        return {r.id: (r.state, r.counted, r.totals, r.lines, r.marks) for r in rows}

    game = KeptGame()
    first, second, third = (game.record(*hand(dealer % 3)) for dealer in (2, 3, 4))
    # The others' lines for a concession name the declarer.
    game.record(*hand()[:2], event("concede"))
    anna = game.folded.state.seating.starters[0]
    changes = [
        event("revision", of=second, entries=hand(0, declarer=1)),
        event("revision", of=first, entries=hand()),
        event("revision", before=third, entries=[event("ruling", adjust=[0, 0, 0])]),
        event("amend_rules", rules={"target": 1001}),
        event("amend_rules", rules={"barrel_at": 200}),
        event("rename", player=anna, name="Anya"),
        event("swap_seats", seats=[0, 1]),
        event("substitute", seat=0, name="Dmitri", from_row=second),
    ]
    for change in changes:
        addition = game.judge(change, acknowledge=["concession_barred"])
        before, after = game.reader(), Reader(addition.folded, "en")
        old, new = effects(before), effects(after)
        listed = [each.after.id for each in consequences_of(before, after).rows]
        assert listed == [row for row in new if old.get(row) != new[row]], change
