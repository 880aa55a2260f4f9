import uuid

import pytest
from django.db import OperationalError

from scorekeeper.games import log
from scorekeeper.plumbing import limits
from tests.fixtures.api import entries, event, hand, problem


def test_a_hand_is_scored_and_every_point_has_its_line(game):
    marriage = [{"seat": 0, "suit": "H"}]
    after = game.record(*hand(contract=140, card_points=[None, 23, 31], marriages=marriage))
    assert (after["totals"], after["head"]["seq"], after["next"]["dealer"]) == ([140, 25, 30], 4, 0)
    [row] = after["rows"]
    assert [(line["side"], line["points"]) for line in row["lines"]] == [(0, 140), (1, 25), (2, 30)]
    assert (row["lines"][0]["code"], row["scores"]) == ("contract_made", [140, 25, 30])
    assert game.read() == after


def test_a_retry_however_late_adds_no_second_hand(game):
    first, start = hand(), game.head["id"]
    game.record(*first)
    game.record(*hand(dealer=0), event("finish"))
    again = game.send(*first, after=start)
    assert (again.status_code, again.json()["totals"]) == (200, [200, 20, 20])
    assert again.json()["head"] == game.head


def test_the_same_content_means_the_normalised_event_without_its_note(game):
    deal = event("deal", dealer=2, talon=["AH", "10S", "9C"], note="first try")
    game.record(deal)
    respelt = deal | {"id": deal["id"].upper(), "talon": ["a♥", "TS", "9c"], "hands": None}
    assert game.send(respelt | {"note": "second try"}).status_code == 200


def test_a_name_is_part_of_the_content(game):
    substitute = event("substitute", seat=1, name="Dmitri")
    game.record(substitute)
    assert game.send(substitute).status_code == 200
    assert problem(game.send(substitute | {"name": "Elena"})) == (422, "id_reused")


def test_a_known_id_with_other_content_or_new_company_is_refused(game):
    deal, contract, _ = hand()
    game.record(deal)
    assert problem(game.send(deal | {"dealer": 1})) == (422, "id_reused")
    assert problem(game.send(deal, contract)) == (422, "id_reused")
    assert game.read()["head"] == game.head


def test_a_writer_who_missed_a_change_is_stale_and_is_told_the_head(game):
    start = game.head["id"]
    game.record(*hand())
    for after in (start, str(uuid.uuid4())):
        answer = game.send(*hand(), after=after)
        assert (*problem(answer), answer.json()["head"]) == (409, "stale", game.head)


def test_a_batch_is_all_or_nothing(game):
    answer = game.send(*hand(), *hand(dealer=0, card_points=[70, 30, 30]))
    assert (*problem(answer), answer.json()["field"]) == (422, "impossible", "events[5]")
    assert answer.json()["rule"]
    assert game.read()["head"]["seq"] == 1


def test_an_irregular_hand_is_kept_once_all_its_findings_are_acknowledged(game):
    game.record(*hand())
    odd = hand(dealer=1, contract=103, card_points=[110, 5, 5])
    answer = game.send(*odd, acknowledge=["wrong_dealer", "spare"])
    assert problem(answer) == (422, "irregular")
    found = [(each["code"], each["seat"], each["row"]) for each in answer.json()["findings"]]
    assert found == [("wrong_dealer", 1, odd[0]["id"]), ("bid_step", 0, odd[0]["id"])]
    assert "Boris" in answer.json()["detail"]
    kept = game.record(*odd, acknowledge=["wrong_dealer", "bid_step"])
    assert (kept["totals"], len(kept["findings"])) == ([203, 15, 15], 2)
    assert game.record(*hand(dealer=2))["findings"] == kept["findings"]


def test_a_dry_run_shows_the_game_as_it_would_be_and_stores_nothing(game):
    answer = game.send(*hand(), dry_run=True)
    assert (answer.status_code, answer.json()["totals"]) == (200, [100, 10, 10])
    assert problem(game.send(*hand()[1:], dry_run=True)) == (422, "impossible")
    assert (game.read()["head"], game.read()["totals"]) == (game.head, [0, 0, 0])


def test_a_correction_is_previewed_with_every_consequence(game):
    game.record(event("carry_over", totals=[495, 0, 0]))
    first = hand(declarer=1, card_points=[20, 100, 0])
    game.record(*first, *hand(dealer=0, declarer=1, card_points=[35, 60, 25]))
    corrected = entries(hand(declarer=1, card_points=[25, 95, 0]))
    answer = game.send(event("revision", of=first[0]["id"], entries=corrected), dry_run=True)
    consequences = answer.json()["consequences"]
    assert consequences["before"]["totals"] == [550, 0, 25]
    assert consequences["after"]["totals"] == [0, -200, 25]
    assert [change["after"]["number"] for change in consequences["rows"]] == [2, 3]
    added = consequences["rows"][1]["lines_added"]
    assert [(line["code"], line["points"]) for line in added] == [("dump_truck", -555)]


def test_refusals_and_lines_are_in_the_requests_language(game):
    russian = {"Accept-Language": "ru-RU,ru;q=0.9"}
    stale = game.send(*hand(), after=str(uuid.uuid4()), headers=russian)
    malformed = game.send(event("deal"), headers=russian)
    impossible = game.send(event("concede"), headers=russian)
    for answer in (stale, malformed, impossible):
        assert any("а" <= letter <= "я" for letter in answer.json()["detail"])
    game.record(event("carry_over", totals=[655, 0, 0]), *hand(card_points=[60, 30, 30]))
    assert "амосвал" in str(game.get(headers=russian).json()["rows"])
    assert "амосвал" not in str(game.read()["rows"])


def test_a_full_game_takes_no_more_and_viewers_cannot_fill_it(game, monkeypatch):
    monkeypatch.setattr(limits, "GAME_EVENTS", 7)
    monkeypatch.setattr(limits, "GAME_EVENTS_FOR_VIEWERS", 4)
    row = game.record(*hand())["rows"][0]["id"]
    dispute = event("dispute", row=row, note="no")
    assert problem(game.send(dispute, role="viewer")) == (413, "too_large")
    game.record(*hand(dealer=0))
    assert problem(game.send(event("finish"))) == (413, "too_large")


def test_a_failure_in_mid_write_stores_nothing_and_asks_for_a_retry(game, monkeypatch):
    def disk_full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    events = hand()
    with monkeypatch.context() as patch:
        patch.setattr(log, "summarise", disk_full)
        answer = game.send(*events)
    assert (*problem(answer), answer["Retry-After"]) == (503, "unavailable", "1")
    assert game.record(*events)["head"]["seq"] == 4


@pytest.mark.parametrize("path", ["/games/7", "/games/", "/nothing"])
def test_an_unknown_route_is_a_problem_too(api, path):
    assert problem(api.post(path, {})) == (404, "not_found")
