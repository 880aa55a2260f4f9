"""Who sits where: renaming, swapping seats, and substitutes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.games.access import Access
from scorekeeper.web.pages import game_context, game_page


@game_page()
def players(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "audit/players.html", game_context(access))
