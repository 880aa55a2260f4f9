from scorekeeper.games import folds
from scorekeeper.games.exports.format import FORMAT, VERSION, Export, seated_names
from scorekeeper.games.models import Event, Game
from scorekeeper.rules import RULES_VERSION
from scorekeeper.rules.codec import codec_for
from scorekeeper.scoresheet.chain import Sealed, names_in


def export_game(game: Game) -> Export:
    """The game up to the head that its row names, whatever is being appended meanwhile."""
    state = folds.current(game).state
    records = Event.objects.filter(game=game, seq__lte=game.head_seq).records()
    events = codec_for(state.kind).load(record.payload for record in records)
    used = {digest for record in records for digest in (record.actor_name, record.note)}
    used.update(digest for event in events for digest in names_in(event))
    stored = game.texts.order_by("digest").values_list("digest", "salt", "value")
    texts = {digest: Sealed(salt, value) for digest, salt, value in stored if digest in used}
    return Export(
        format=FORMAT,
        version=VERSION,
        rules_version=RULES_VERSION,
        game=str(game.id),
        kind=game.kind,
        head=game.head,
        players=seated_names(state, texts),
        status=state.status,
        totals=state.totals,
        winners=state.winners,
        events=tuple(records),
        texts=texts,
    )
