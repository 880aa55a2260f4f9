"""The record as proof: receipts, files to take away, and a file brought in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.games import folds, limits
from scorekeeper.games.access import Access, policy
from scorekeeper.games.callers import caller_of
from scorekeeper.games.exports.verifying import Receipt
from scorekeeper.games.models import Game
from scorekeeper.web.pages import game_context, game_page, page


@game_page()
def record(request: HttpRequest, access: Access) -> HttpResponse:
    typed = request.GET.get("receipt", "")
    context = {"typed": typed, "verdict": _verdict(access.game, typed) if typed else None}
    return render(request, "audit/record.html", game_context(access) | context)


@page
def import_game(request: HttpRequest) -> HttpResponse:
    policy().check_new_game(caller_of(request))
    return render(request, "audit/import.html", {"most_bytes": limits.UPLOAD_BYTES})


def _verdict(game: Game, typed: str) -> str:
    try:
        receipt = Receipt.parse(typed)
    except ValueError:
        return "unreadable"
    if receipt.seq > game.head_seq:
        return "beyond"
    return "found" if folds.head_at(game, receipt.seq).hash.startswith(receipt.hash) else "differs"
