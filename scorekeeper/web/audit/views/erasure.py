"""What an owner can remove: people's names, notes, or the whole game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.games import folds
from scorekeeper.games.access import Access, Action
from scorekeeper.games.documents.stamps import stamps_of
from scorekeeper.games.models import Event
from scorekeeper.web.pages import game_context, game_page


@game_page(Action.ERASE)
def erase(request: HttpRequest, access: Access) -> HttpResponse:
    """Lists only what has not been erased yet."""
    folded, events = folds.current(access.game), Event.objects.filter(game=access.game)
    names = folded.names
    actors = events.order_by("seq").values_list("actor", "actor_name")
    noted = stamps_of(folded, events.exclude(note="").records())
    players = folded.state.seating.names.items()
    context = {
        "players": {player: names[digest] for player, digest in players if digest in names},
        "actors": {actor: names[digest] for actor, digest in actors if digest in names},
        "notes": [stamp for stamp in noted if stamp.note],
    }
    return render(request, "audit/erase.html", game_context(access) | context)
