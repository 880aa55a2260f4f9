"""The logs of imported games: a start and one `final` event each."""

import uuid
from collections.abc import Sequence

from django.utils import timezone

from scorekeeper.games import log
from scorekeeper.games.access import Actor
from scorekeeper.games.log import Addition
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Import
from scorekeeper.leagues.policy import holder_for
from scorekeeper.leagues.spreadsheets import PlannedGame
from scorekeeper.rules import RULES_VERSION
from scorekeeper.rules.entries import Final
from scorekeeper.rules.events import Player, Start
from scorekeeper.rules.options import resolve_rules
from scorekeeper.rules.registry import kind_named
from scorekeeper.rules.replay import Replay, begin
from scorekeeper.scoresheet.log import Draft


def game_id(job: Import, number: int) -> uuid.UUID:
    """Ids are derived, so that a later step can find what an earlier one stored."""
    return uuid.uuid5(job.id, str(number))


def player_id(game: uuid.UUID, seat: int) -> str:
    return str(uuid.uuid5(game, f"seat {seat}"))


def draft_logs(job: Import, games: Sequence[PlannedGame], first: int) -> list[Addition]:
    season, kind = job.season, kind_named(job.season.kind)
    house_rules = {
        size: resolve_rules(kind, size, season.preset or None, season.rules)
        for size in {len(game.seats()) for game in games}
    }
    additions = []
    for number, game in enumerate(games, first):
        new_id = game_id(job, number)
        draft = Draft(new_id, Actor.of(new_id, *holder_for(job.account)), timezone.now(), {})
        players = tuple(
            Player(player_id(new_id, seat), draft.seal_name(player.name))
            for seat, player in enumerate(game.seats())
        )
        start = Start(kind.name, *house_rules[len(players)], RULES_VERSION, players)
        draft.add(str(uuid.uuid4()), start)
        replay, row = Replay(begin(start)), str(uuid.uuid4())
        replay.append(row, draft.add(row, Final(tuple(side.total for side in game.sides))))
        additions.append(draft.leading_to(replay.game()))
    return additions


def store_logs(additions: Sequence[Addition]) -> None:
    now = timezone.now()
    games = Game.objects.bulk_create(
        Game(
            id=each.folded.id,
            kind=each.folded.state.kind.name,
            seats=each.folded.state.table.seats,
            created_at=now,
            updated_at=now,
            # Already summarised, so that no result is announced before it has a season.
            **log.summary_of(each.folded.state),
        )
        for each in additions
    )
    for game, addition in zip(games, additions, strict=True):
        log.write(game, addition)
