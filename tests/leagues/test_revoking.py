"""Access ends with whatever it came from: a grant, a link, a club office or a night's codes."""

import pytest

from scorekeeper.games.models import Grant, Link
from tests.fixtures.api import Api, event, problem
from tests.fixtures.holders import Holder, joining
from tests.games.test_sharing import Browser
from tests.leagues.league import NAMES, answered, fragment


def roles(*holders):
    return [holder.role for holder in holders]


@pytest.fixture
def owner(game):
    return Holder(game, game.tokens["owner"])


@pytest.mark.parametrize("revoked", ["link", "guest"])
def test_all_that_a_guest_gave_ends_with_the_guests_own_access(owner, revoked):
    link = owner.link()
    guest = joining(owner.game, link)
    again = guest.invites(seat=1)
    further = again.gives_token().invites("viewer")
    bystander = owner.invites("viewer")
    if revoked == "link":
        owner.revokes(f"/links/{link['id']}")
    else:
        owner.removes(guest.actor)
    assert roles(guest, again, further, bystander) == [None, None, None, "viewer"]
    assert len(owner.links()) == (1 if revoked == "link" else 2)


def test_no_chain_is_too_long_to_revoke(owner):
    guest = owner.invites()
    chain = [Grant.objects.get(link__isnull=False)]
    for number in range(3_000):
        chain.append(Grant(game_id=owner.game.id, holder=number, is_device=False, role="scorer"))
        chain[-1].source = chain[-2].id
    Grant.objects.bulk_create(chain[1:])
    owner.removes(guest.actor)
    assert Grant.objects.count() == len(owner.game.tokens)


def test_two_who_ask_for_the_same_link_get_one_each(owner):
    one, other = owner.gives_token(), owner.gives_token()
    guests = one.invites(), other.invites()
    owner.removes(one.actor)
    assert roles(*guests) == [None, "scorer"]


def test_a_guest_is_shown_no_link_that_would_outlast_its_own(owner):
    link = owner.link()
    owner.link(seat=1)
    guest = joining(owner.game, link)
    own = guest.link(seat=1)
    assert guest.links() == [link, own]
    assert guest.gives_token().links() == []
    assert len(owner.links()) == 3


def test_removing_a_phone_ends_its_access_by_every_code_that_it_scanned(owner):
    phone = Browser()
    actor = phone.join(owner.link("viewer")).json()["actor"]
    phone.join(owner.link("scorer"))
    owner.removes(actor)
    assert problem(phone.get(owner.game.path)) == (404, "not_found")


def test_a_scorer_cannot_remove_an_owner_who_also_scanned_the_viewers_code(owner):
    phone = Browser()
    actor = phone.join(owner.link("owner")).json()["actor"]
    phone.join(owner.link("viewer"))
    owner.gives_token().removes(actor)
    assert phone.get(f"{owner.game.path}/access").json()["role"] == "owner"


def test_a_token_that_revokes_its_maker_takes_its_place_and_no_more(owner):
    old = owner.gives_token("owner")
    new, sibling = old.gives_token("owner"), old.gives_token()
    new.removes(old.actor)
    assert roles(old, sibling, new) == [None, None, "owner"]
    owner.removes(owner.actor)
    assert new.role is None


def test_a_link_stored_by_the_first_release_stays_the_games_link(owner):
    link = owner.link()
    guest = joining(owner.game, link)
    Link.objects.update(source=None)
    assert owner.link() == link
    assert guest.link() != link
    owner.revokes(f"/links/{link['id']}")
    assert (guest.role, owner.links()) == (None, [])


@pytest.mark.parametrize("by_themselves", [False, True])
def test_what_a_referee_gave_ends_with_the_office(league, by_themselves):
    game = league.start()
    referee = Holder(game, league.appoint("referee", "roman"))
    token = referee.gives_token("referee")
    given = token, token.invites(), referee.invites("viewer")
    office = league.office("roman")
    answered(league.api.delete(office, referee.token if by_themselves else league.token), 204)
    assert roles(referee, *given) == [None] * 4
    game.record(event("final", totals=[1000, 0, 0]))


def test_the_tokens_of_a_game_end_with_the_organiser_who_started_it(league):
    other = league.appoint("organiser", "oleg")
    games = [league.start()]
    match = league.post(f"{league.season}/matches", {"members": league.members(NAMES[:2])})
    games.append(league.follow(league.post(f"/matches/{match['id']}/games", {})))
    answered(league.api.delete(league.office("olga"), other), 204)
    assert [game.get().status_code for game in games] == [404, 404]


def test_a_demoted_organiser_keeps_only_what_a_referee_could_have_given(league):
    organiser = Holder(league.start(), league.appoint("organiser", "oleg"))
    token = organiser.gives_token("owner")
    given = token, token.invites(), organiser.invites("owner"), organiser.invites()
    invitation = league.api.post(f"{league.club}/invitations", {"role": "referee"}, organiser.token)
    league.patch(league.office("oleg"), {"role": "referee"})
    assert roles(*given) == [None, None, None, "scorer"]
    league.post("/invitations/preview", {"secret": invitation.json()["secret"]}, 404)


def test_a_detached_game_keeps_nothing_that_the_club_gave(league, owner):
    game = owner.game
    attachment = {"game": game.id, "token": owner.token, "members": league.members(NAMES[:3])}
    league.post(f"{league.season}/attachments", attachment)
    clubs_own, owners_own = Holder(game, league.token).gives_token("owner"), owner.invites()
    league.delete(f"{league.season}/games/{game.id}")
    assert roles(clubs_own, owners_own) == [None, "scorer"]


def test_replacing_a_nights_codes_ends_all_that_came_from_them(league):
    night = league.night(NAMES[:3])
    game = league.scan(night["rounds"][0]["tables"][0])
    guest = Holder(game, game.tokens["scorer"])
    given = guest.invites(seat=1), guest.invites("viewer"), guest.gives_token()
    watcher = Holder(game, league.token).invites("viewer")
    night = league.delete(f"/nights/{night['id']}/links", 200)
    assert roles(guest, *given, watcher) == [None, None, None, None, "viewer"]
    assert league.scan(night["rounds"][0]["tables"][0]).id == game.id


@pytest.mark.parametrize(("query", "status"), [("", 200), ("?replace_codes=true", 404)])
def test_a_dismissal_can_replace_the_codes_that_the_official_has_seen(league, rival, query, status):
    table, elsewhere = (each.night(NAMES[:3])["rounds"][0]["tables"][0] for each in (league, rival))
    scanned = league.scan(table)
    organiser = Holder(league.start(), league.token)
    seen, unseen = organiser.invites(), organiser.invites("owner")
    league.appoint("referee", "roman")
    league.delete(league.office("roman") + query)
    opening = Api().post("/tables/open", {"secret": fragment(table["url"])})
    assert [each.status_code for each in (opening, scanned.get(), seen.access())] == [status] * 3
    assert unseen.role == "owner"
    rival.scan(elsewhere)


def test_a_referee_who_leaves_cannot_replace_the_codes(league):
    referee = league.appoint("referee", "roman")
    leaving = league.api.delete(league.office("roman") + "?replace_codes=true", referee)
    assert problem(leaving) == (403, "forbidden")
