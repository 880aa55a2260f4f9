"""The form, and the outlook of a hand that is not saved."""

import pytest

from tests.fixtures.api import entries, event, hand, problem


def outlook(game, hand, **more):
    return game.post("/outlook", {"entries": entries(hand), **more}, "viewer").json()


def test_the_outlook_scores_a_hand_on_the_totals_so_far_and_stores_nothing(game):
    game.record(event("carry_over", totals=[880, 0, 0]))
    answer = outlook(game, hand(contract=120, card_points=(120, 0, 0)))
    assert (answer["scores"], answer["totals"]) == ([120, 0, 0], [1000, 0, 0])
    assert (answer["winners"], answer["findings"]) == ([0], [])
    assert game.read()["head"] == game.head


def test_the_outlook_tells_only_the_findings_that_are_new(game):
    game.record(*hand(dealer=2))
    wrongly_dealt = hand(dealer=2)
    assert len(outlook(game, wrongly_dealt)["findings"]) == 1
    game.record(*wrongly_dealt[:2], acknowledge=["wrong_dealer"])
    answer = outlook(game, wrongly_dealt)
    assert (answer["findings"], answer["totals"]) == ([], [200, 20, 20])


def test_the_outlook_reads_a_hand_at_the_place_of_its_row(game):
    game.record(event("carry_over", totals=[880, 0, 0]))
    row = game.record(*hand())["rows"][-1]["id"]
    answer = outlook(game, hand(declarer=1)[:2], row=row, explain=True)
    assert answer["next"]["barrel"][0]["tries_used"] == 0
    assert answer["next"]["hand"]["to_lead"] == 1
    assert (answer["scores"], len(answer["texts"])) == (None, 2)


@pytest.mark.parametrize(
    "given",
    [
        [{"type": "deal", "dealer": 9}],
        [{"type": "amend_rules", "rules": {}}],
        [{"type": ["deal"]}],
        hand()[1:],
        hand(card_points=(1, 2, 3)),
    ],
)
def test_the_outlook_words_what_cannot_be_read(game, given):
    answer = outlook(game, given, explain=True)
    assert answer["refusal"]
    assert answer["next"] is None


@pytest.mark.parametrize("body", [b"[]", b"\xff", b'{"entries": [1]}'])
def test_the_outlook_refuses_a_body_that_is_no_hand(game, body):
    assert problem(game.post("/outlook", body)) == (400, "malformed")


def test_the_form_follows_the_house_rules_and_the_language(game):
    assert "Крест" not in game.get("/form").content.decode()
    game.record(event("amend_rules", rules={"cross": True}))
    form = game.get("/form", headers={"Accept-Language": "ru"})
    assert form.json()["rules"]["cross"] is True
    assert "Крест" in form.content.decode()
