"""Plays a game where Django cannot be imported, and prints all that a reader gets, as JSON."""

import sys
from importlib import import_module
from pkgutil import walk_packages

# Importing a module that is None here raises ImportError.
sys.modules.update(dict.fromkeys(["django", "rest_framework", "celery", "sqlite3", "psycopg"]))


def play(language):
    import msgspec
    from memory import KeptGame, event, hand

    from scorekeeper.rules.refusals import Refusal
    from scorekeeper.scoresheet.game import table_document
    from scorekeeper.scoresheet.history import event_document, history, replay_document
    from scorekeeper.scoresheet.kinds import kind_document
    from scorekeeper.scoresheet.reader import Reader
    from scorekeeper.scoresheet.rows import consequences_of

    game = KeptGame()
    row = game.record(*hand())
    game.record(event("revision", of=row, entries=hand(declarer=1)))
    game.record(event("dispute", row=row, note="It was my hand"))
    reader = Reader(game.log.folded(game.folded.id), language)

    def refused(*events):
        try:
            game.judge(*events, language=language)
        except Refusal as refusal:
            return {"code": refusal.answer, "detail": reader.book.refusal(refusal)}
        return None

    preview = Reader(game.judge(*hand(dealer=0)).folded, language)
    told = {
        "kind": kind_document(reader.state.kind, language),
        "game": table_document(reader, game.log),
        "history": [event_document(reader, each) for each in history(reader, game.log)],
        "replay": replay_document(reader, game.log, row),
        "preview": consequences_of(reader, preview),
        "refusals": [
            refused(*hand(dealer=1)),
            refused(event("ruling", adjust=[1])),
            refused(event("swap_seats", seats=[0, 1, 2])),
            refused(event("deal", dealer=0, talon=["AH", "AH", "9C"])),
        ],
    }
    sys.stdout.buffer.write(msgspec.json.encode(told))


if __name__ == "__main__":
    language, *packages = sys.argv[1:]
    for package in packages:
        for module in walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    play(language)
