"""A game: the page at the table, and the parts of it that change."""

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.games.access import Access, Action
from scorekeeper.web.pages import game_context, game_page


@game_page()
def game(request: HttpRequest, access: Access) -> HttpResponse:
    scores = Action.SCORE in access.actions and finders.find(f"{access.game.kind}/form.js")
    return render(request, "web/game.html", game_context(access) | {"scores": bool(scores)})


@game_page()
def parts(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "web/game/parts.html", game_context(access))


@game_page()
def tv(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "web/tv.html", game_context(access))


@game_page()
def rules(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "web/rules.html", game_context(access))
