"""What a phone draws: a hand's row on the sheet, and all that the entry form needs."""

from scorekeeper.rules.messages import Values
from scorekeeper.rules.pinochle.melds import CLASSES, MeldName, cards_by_name, points_for
from scorekeeper.rules.pinochle.options import Rules
from scorekeeper.rules.pinochle.packs import (
    ALL_CARD_POINTS,
    HAND_SIZE,
    PACKS,
    dix_of,
    stock_tricks,
)
from scorekeeper.rules.pinochle.tally import Tally
from scorekeeper.rules.pinochle.timing import mistiming
from scorekeeper.rules.scores import Standing

SEATS = (0, 1)


def details(standing: Standing[int], tally: Tally) -> Values:
    return {
        "target": standing.counters,
        "turned": tally.turned,
        "trump": tally.trump,
        "turned_dix": tally.turned_dix,
        "melds": [
            {
                "seat": meld.seat,
                "name": meld.name,
                "points": meld.points,
                "cards": meld.cards,
                "exchange": meld.exchange,
            }
            for meld in tally.melds
        ],
        "meld_points": tally.meld_points,
        "card_points": tally.card_points,
        "tricks": [sum(trick.winner == seat for trick in tally.tricks) for seat in SEATS],
        "claimant": tally.claimant,
    }


def upcoming(rules: Rules, standing: Standing[int], tally: Tally | None) -> Values:
    pack = PACKS[rules.pack]
    return {
        "target": standing.counters,
        "can_declare_out": rules.target > 0,
        "ranks": pack.ranks,
        "dix_rank": pack.ranks[-1],
        "total_card_points": ALL_CARD_POINTS,
        "melds": [_offer(name, rules, tally) for name in CLASSES],
        "hand": None if tally is None else _open_hand(rules, standing, tally),
    }


def _offer(name: MeldName, rules: Rules, tally: Tally | None) -> Values:
    """A meld that can be named: what it is worth, and what it would add for each seat now."""
    pack = PACKS[rules.pack]
    melds, tricks, trump = (tally.melds, tally.tricks, tally.trump) if tally else ((), (), None)
    return {
        "name": name,
        "class": CLASSES[name],
        "points": points_for(name, (), rules),
        "seat_points": [
            points_for(name, [meld.name for meld in melds if meld.seat == seat], rules)
            for seat in SEATS
        ],
        "seats": [
            seat for seat in SEATS if not mistiming(seat, name, tricks, melds, stock_tricks(pack))
        ],
        "cards": cards_by_name(trump, pack)[name] if trump else None,
    }


def _open_hand(rules: Rules, standing: Standing[int], tally: Tally) -> Values:
    pack, played = PACKS[rules.pack], len(tally.tricks)
    last_draw = stock_tricks(pack)
    exchanged = any(meld.exchange for meld in tally.melds)
    face_up = dix_of(tally.trump, pack) if tally.trump and exchanged else tally.turned
    return {
        "dealer": tally.dealer,
        "trump": tally.trump,
        "face_up": face_up if played <= last_draw else None,
        "can_exchange": played <= last_draw and not (exchanged or tally.turned_dix),
        "leader": tally.leader,
        "tricks_played": played,
        "tricks_left": last_draw + HAND_SIZE - played,
        "stock_empty": played >= last_draw,
        "played": [card for trick in tally.tricks for card in trick.cards],
        "melds_recorded": bool(tally.melds),
        "meld_points": tally.meld_points,
        "card_points": tally.card_points,
        "running_totals": [
            sum(parts)
            for parts in zip(standing.totals, tally.meld_points, tally.card_points, strict=True)
        ],
    }
