"""Replays, versions, seats, disputes and sign-off."""

import uuid

import pytest

from scorekeeper.games.models import Game
from scorekeeper.games.signals import result_changed
from tests.fixtures.api import entries, event, hand, problem


@pytest.fixture
def row(game):
    return game.record(*hand())["rows"][0]["id"]


def names(document):
    return [player["name"] for player in document["players"]]


def confirmation(game, seat):
    return event("confirmation", seat=seat, seen_seq=game.head["seq"], seen_hash=game.head["hash"])


def test_a_replay_shows_the_cards_what_was_held_and_the_proof_of_a_revoke(game):
    deal, contract, _ = hand()
    tricks = [event("trick", cards=cards.split()) for cards in ("AS 9C JS", "AC 9S QC")]
    game.record(deal, contract, *tricks, acknowledge=["revoke"])
    replay = game.read(f"/rows/{deal['id']}")
    first = replay["steps"][2]
    assert [(play["seat"], play["card"]) for play in first["plays"]] == [
        (0, "AS"),
        (1, "9C"),
        (2, "JS"),
    ]
    assert (first["winner"], sorted(first["held"][1])) == (0, ["9C", "9S"])
    [revoke] = replay["findings"]
    assert (revoke["code"], revoke["seat"]) == ("revoke", 1)
    assert revoke["evidence"] == [{"step": 2, "card": "9C"}, {"step": 3, "card": "9S"}]


def test_a_replay_shows_the_arithmetic(game):
    marriages = [{"seat": 1, "suit": "D"}]
    row = game.record(*hand(card_points=[50, 37, 33], marriages=marriages))["rows"][0]["id"]
    assert "117" in " ".join(game.read(f"/rows/{row}")["workings"])


def test_every_version_stays_with_who_and_why_and_a_correction_can_be_reversed(game):
    deal, contract, result = hand()
    row = deal["id"]
    game.record(deal, contract, result)
    game.record(event("revision", of=row, entries=entries([deal, contract]), note="undo"))
    game.record(event("result", card_points=[60, 30, 30]))
    versions = game.read(f"/rows/{row}")["versions"]
    assert [each["entries"][-1]["card_points"] for each in versions] == [
        [100, 10, 10],
        [60, 30, 30],
    ]
    made = versions[1]["made"]
    assert (made["seq"], made["note"], made["actor"]["name"]) == (5, "undo", "Token (scorer)")
    back = game.record(event("revision", of=row, entries=versions[0]["entries"]))
    assert (back["totals"], back["rows"][0]["corrected"]) == ([100, 10, 10], True)
    assert len(game.read(f"/rows/{row}")["versions"]) == 3


def test_a_forgotten_row_takes_the_revisions_id_and_is_marked(game, row):
    forgotten = event("revision", before=row, entries=entries(hand(dealer=1)))
    rows = game.record(forgotten)["rows"]
    assert [(each["id"], each["corrected"]) for each in rows] == [
        (forgotten["id"], True),
        (row, False),
    ]
    assert len(game.read(f"/rows/{forgotten['id']}")["versions"]) == 1


def test_swapped_names_change_seats_and_the_scores_stay(game, row):
    seen = game.head["id"]
    after = game.record(event("swap_seats", seats=[0, 2]))
    assert (names(after), after["totals"]) == (["Clara", "Boris", "Anna"], [100, 10, 10])
    assert problem(game.send(*hand(dealer=0), after=seen)) == (409, "stale")


def test_a_substitute_takes_a_seat_from_the_next_hand_or_from_a_given_one(game, row):
    after = game.record(event("substitute", seat=1, name="Dmitri"))
    assert (names(after), after["substitutions"][0]["from_row"]) == (
        ["Anna", "Dmitri", "Clara"],
        None,
    )
    second = game.record(*hand(dealer=0))["rows"][1]["id"]
    game.record(event("substitute", seat=2, name="Elena", from_row=second))
    assert game.read(f"/rows/{row}")["names"] == ["Anna", "Boris", "Clara"]
    assert game.read(f"/rows/{second}")["names"] == ["Anna", "Dmitri", "Elena"]


def test_a_substitute_cannot_take_a_players_id(game):
    anna = game.read()["players"][0]["id"]
    answer = game.send(event("substitute", id=anna, seat=1, name="Dmitri"))
    assert answer.json()["rule"] == "player_seated"


def test_a_viewer_contests_a_row_without_making_the_scorer_stale(game, row):
    seen = game.head["id"]
    answer = game.post(
        "/events", {"events": [event("dispute", row=row, note="It was 120")]}, "viewer"
    )
    assert (answer.status_code, answer.json()["rows"][0]["contested"]) == (201, True)
    [dispute] = game.record(*hand(dealer=0), after=seen)["disputes"]
    assert (dispute["claim"]["note"], dispute["outcome"]) == ("It was 120", None)


@pytest.mark.parametrize("outcome", ["upheld", "corrected", "ruling"])
def test_a_dispute_is_decided_once_even_after_the_end(game, row, outcome):
    game.record(event("finish"), dispute := event("dispute", row=row, note="It was 120"))

    def decision():
        if outcome == "ruling":
            return event("ruling", adjust=[0, 120, 0], dispute=dispute["id"], note="so")
        return event("decision", dispute=dispute["id"], outcome=outcome, note="so")

    after = game.record(decision())
    [decided] = after["disputes"]
    assert (decided["outcome"], decided["decision"]["note"]) == (outcome, "so")
    assert not after["rows"][0]["contested"]
    assert after["winners"] == ([1] if outcome == "ruling" else [0])
    assert game.send(decision()).json()["rule"] == "dispute_decided"


@pytest.mark.parametrize(
    ("talk", "rule"),
    [
        (event("dispute", row=str(uuid.uuid4()), note="?"), "unknown_row"),
        (event("decision", dispute=str(uuid.uuid4()), outcome="upheld"), "unknown_dispute"),
        (event("rename", player=str(uuid.uuid4()), name="Anya"), "unknown_player"),
        (event("confirmation", seat=0, seen_seq=1, seen_hash="0" * 64), "unknown_head"),
    ],
)
def test_talk_about_what_never_was_is_impossible(game, talk, rule):
    answer = game.send(talk)
    assert (*problem(answer), answer.json()["rule"]) == (422, "impossible", rule)


def test_a_confirmation_is_outdated_by_a_change_to_the_sheet_but_not_by_talk(game, row):
    game.record(event("finish"))
    late = confirmation(game, 2)
    game.record(confirmation(game, 0), role="viewer")
    after = game.record(confirmation(game, 1), role="viewer")
    assert [(c["name"], c["outdated"]) for c in after["confirmations"]] == [
        ("Anna", False),
        ("Boris", False),
    ]
    game.record(event("revision", of=row, entries=entries(hand(card_points=[60, 30, 30]))))
    after = game.record(late, confirmation(game, 0))
    assert {c["name"]: c["outdated"] for c in after["confirmations"]} == {
        "Anna": False,
        "Boris": True,
        "Clara": True,
    }


def test_a_device_with_a_seat_confirms_only_for_that_seat(game):
    game.post("/access", {"seat": 1}, role="viewer")
    assert problem(game.send(confirmation(game, 0), role="viewer")) == (403, "forbidden")
    assert game.send(confirmation(game, 1), role="viewer").status_code == 201


def test_a_claimed_seat_follows_its_player_through_a_swap_and_a_substitution(game):
    game.post("/access", {"seat": 0}, role="viewer")
    game.record(event("swap_seats", seats=[0, 2]))
    assert game.get("/access", "viewer").json()["seat"] == 2
    game.record(event("substitute", seat=2, name="Dmitri"))
    assert game.get("/access", "viewer").json()["seat"] is None


def test_only_a_changed_result_is_announced(game, row):
    heard = []

    def hear(game, purged, **_):
        heard.append("purged" if purged else (game.status, game.places, game.contested))

    result_changed.connect(hear, sender=Game)
    try:
        game.record(*hand(dealer=0))
        game.record(finish := event("finish"))
        game.record(confirmation(game, 0))
        game.record(event("dispute", row=row, note="no"))
        game.record(event("revision", of=finish["id"], entries=[]))
        game.api.delete(game.path, game.tokens["owner"])
    finally:
        result_changed.disconnect(hear, sender=Game)
    assert heard == [
        ("finished", [1, 2, 2], False),
        ("finished", [1, 2, 2], True),
        ("playing", [], True),
        "purged",
    ]
