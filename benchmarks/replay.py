"""Loading and appending in process, beside the `eventsourcing` library on the same events."""

from functools import partial

from benchmarks.baseline import baseline
from benchmarks.games import card_by_card
from benchmarks.in_process import FOLDER, Scorer
from benchmarks.measuring import milliseconds, report, side_by_side
from scorekeeper.games import folds
from scorekeeper.games.models import Game

EVENTS = 1_000
# Appends are timed over the hand or two that follow event 1, and event 1,000.
RUN = 20


def cold_load(entries):
    ours, theirs = Scorer({}), baseline(FOLDER / "cold.db", cache=False)
    ours.record(entries[:EVENTS])
    theirs.record(their_id := theirs.start(), entries[:EVENTS])

    def load():
        folds.forget(ours.game.id)
        assert folds.current(Game.objects.get(id=ours.game.id)).state.seq == EVENTS + 1

    times = side_by_side(
        100,
        ours=lambda: milliseconds(load),
        theirs=lambda: milliseconds(lambda: theirs.repository.get(their_id)),
    )
    report("Cold load and replay of 1,000 events, every rule checked", times["ours"], "ms")
    report("  the baseline, which checks none", times["theirs"], "ms")
    report("  ratio", times["ours"] / times["theirs"], "x", at_most=1)


def appends(entries):
    off, on = (baseline(FOLDER / f"{cache}.db", cache=cache) for cache in (False, True))
    new_games = {
        "ours": lambda: Scorer({}).record,
        "cache off": lambda: partial(off.record, off.start()),
        "cache on": lambda: partial(on.record, on.start()),
    }

    def one_append(new_game, at):
        record = new_game()
        record(entries[:at])
        return milliseconds(lambda: [record([each]) for each in entries[at : at + RUN]]) / RUN

    times = side_by_side(
        9,
        **{
            f"{name} {at}": partial(one_append, new_game, at)
            for name, new_game in new_games.items()
            for at in (0, EVENTS)
        },
    )
    for name in new_games:
        label = "Load and append" if name == "ours" else f"  the baseline, {name},"
        report(f"{label} at event 1", times[f"{name} 0"], "ms")
        report(f"{label} at event 1,000", times[f"{name} {EVENTS}"], "ms")
    report("  our ratio", times[f"ours {EVENTS}"] / times["ours 0"], "x", at_most=2)


if __name__ == "__main__":
    game = card_by_card(EVENTS + RUN)
    cold_load(game)
    appends(game)
