"""The pages that come before a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from scorekeeper.games import folds
from scorekeeper.games.access import games_of, policy
from scorekeeper.games.callers import caller_of
from scorekeeper.games.documents.kinds import kind_document
from scorekeeper.games.models import Game
from scorekeeper.games.problems import NotFound
from scorekeeper.games.wording import book_for
from scorekeeper.rules.registry import KIND_NAMES, all_kinds, kind_named
from scorekeeper.web.pages import page
from scorekeeper.web.presenters import presenter_for

RECENT_GAMES = 5


@page
def home(request: HttpRequest) -> HttpResponse:
    games = games_of(caller_of(request))
    shown = games if "all" in request.GET else games[:RECENT_GAMES]
    context = {
        "games": [_listed(game) for game in shown],
        "has_more": len(shown) < len(games),
        "kinds": [kind_document(kind) for kind in all_kinds()],
    }
    return render(request, "web/home.html", context)


def _listed(game: Game) -> dict[str, object]:
    folded = folds.current(game)
    book, state = book_for(folded), folded.state
    sides = [
        (book.side(side), total, side in state.winners) for side, total in enumerate(state.totals)
    ]
    return {"game": game, "kind": book.say("kind.name"), "sides": sides}


@page
def new(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in KIND_NAMES:
        raise NotFound(_("There is nothing at this address."))
    policy().check_new_game(caller_of(request))
    document = kind_document(kind_named(kind))
    context = {
        "kind": document,
        "early": presenter_for(kind).early_options(),
        "seats": range(1, max(document.players) + 1),
    }
    return render(request, "web/new.html", context)


@page
def join(request: HttpRequest) -> HttpResponse:
    """The link's secret is in the fragment, so only the page's script can read it."""
    return render(request, "web/join.html")
