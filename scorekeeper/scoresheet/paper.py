"""A game's sheet, header and summary in words, ready to draw. `rules/paper.py` is the kit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal
from unicodedata import normalize
from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from scorekeeper.rules.cards import SUIT_SIGNS
from scorekeeper.rules.entries import Abandon, Finish, Forfeit
from scorekeeper.rules.game import GameState
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.paper import Band, Cell, Fact, Ink, Layout, Now, Paper, Pen, Text, fact
from scorekeeper.rules.scores import Mark
from scorekeeper.rules.sheet import ScoredRow
from scorekeeper.scoresheet.disputes import RulingDocument, with_reason
from scorekeeper.scoresheet.ending import EndingDocument, ending_document
from scorekeeper.scoresheet.phrasebook import Phrasebook
from scorekeeper.scoresheet.reader import Reader

AnyPaper = Paper[Any, Any, Any]

# As many letters as fit a column when six share a phone.
SHORT_NAME = 5
# The sheet has this much of a ruling's reason, and its row's dialog has the rest.
_REASON_LETTERS = 100
# The selector stops a phone from drawing a suit as an emoji.
_SUITS_AS_TEXT = str.maketrans({sign: f"{sign}\ufe0e" for sign in SUIT_SIGNS.values()})


class InkDocument(Struct, frozen=True, omit_defaults=True):
    """One thing written on the sheet. `label` says what it means, if the text alone does not."""

    text: str
    pen: Pen = "plain"
    icon: str | None = None
    label: str | None = None


class CellDocument(Struct, frozen=True, omit_defaults=True):
    """A large figure, small notes under it, and the parts that the sheet's `legend` names."""

    side: int
    figure: InkDocument | None = None
    notes: tuple[InkDocument, ...] = ()
    parts: tuple[str, ...] = ()
    shaded: bool = False


class BandDocument(Struct, frozen=True, omit_defaults=True):
    """A line across the sheet. Each of the game's rows has one of the style "row", first."""

    # Null for the foot of the sheet, and for a change of player.
    row: str | None
    style: Literal["row", "awards", "subtotal", "substitution"]
    margin: tuple[InkDocument, ...]
    cells: tuple[CellDocument, ...]
    caption: str | None = None


class FactDocument(Struct, frozen=True):
    """A few words in the header. Where they do not fit, the icon and `brief` stand for them."""

    text: str
    brief: str
    icon: str | None
    large: bool


class ColumnDocument(Struct, frozen=True):
    """Who holds a side's total, or one of its partners."""

    side: int
    name: str
    short_name: str


class HeaderDocument(Struct, frozen=True):
    """`badges` are per side. `dealer` names the open hand's, or else whoever deals next."""

    sides: list[ColumnDocument]
    badges: list[list[FactDocument]]
    dealer: FactDocument | None
    headline: list[FactDocument]


class FigureDocument(Struct, frozen=True):
    """A line of a finished game's summary, with a number for each side."""

    label: str
    values: list[int]


class SheetDocument(Struct, frozen=True):
    """The game as it is written on paper. `short_names` are per seat, and all differ."""

    title: str
    short_names: tuple[str, ...]
    header: HeaderDocument
    layout: Layout
    legend: list[str]
    columns: list[ColumnDocument]
    bands: list[BandDocument]
    foot: BandDocument | None
    goal: int | None
    figures: list[FigureDocument]
    # A sentence for the summary of a game that a claim or a forfeit decided.
    won_by: str | None
    lowest_wins: bool = False
    ending: EndingDocument | None = None


def sheet_document(reader: Reader, rulings: Sequence[RulingDocument] = ()) -> SheetDocument:
    state, book = reader.state, reader.book
    paper, short = state.kind.paper(state.table), short_names(tuple(book.names))
    brief = replace(book, names=short)
    end = state.position.outcome
    header, foot = _header(state, paper, book, brief), paper.foot(state.rows)
    return SheetDocument(
        title=book.say("kind.name"),
        short_names=short,
        header=header,
        layout=paper.layout,
        legend=[_say(message(code), book) for code in paper.legend],
        columns=_columns(reader, paper, short),
        bands=_with_reasons(_bands(reader, paper), rulings, book),
        foot=_band(foot, None, book) if foot else None,
        goal=paper.goal(state.position.standing),
        figures=_figures(state, paper, book) if state.status == "finished" else [],
        won_by=_say(end.won_by, book) if end and end.won_by else None,
        lowest_wins=state.table.rules.lowest_wins,
        ending=ending_document(reader),
    )


def _columns(reader: Reader, paper: AnyPaper, short: Sequence[str]) -> list[ColumnDocument]:
    """A column stands over every row, so it names all who played in it, or shows that it cannot."""
    changed = {each.seat for each in reader.state.seating.substitutions}
    book = reader.book_of_columns
    brief = replace(book, names=["→" * (seat in changed) + name for seat, name in enumerate(short)])
    if not paper.by_seat:
        return _sides(book, brief)
    return [
        ColumnDocument(side, book.names[seat], brief.names[seat])
        for side, partners in enumerate(reader.state.table.sides)
        for seat in partners
    ]


def _sides(book: Phrasebook, brief: Phrasebook) -> list[ColumnDocument]:
    """A phone has room for two pairs' short names. A team at a larger table goes by its first."""
    return [
        ColumnDocument(
            side,
            book.side(side),
            f"{brief.names[first]}+" if partners and len(book.names) > 4 else brief.side(side),
        )
        for side, (first, *partners) in enumerate(book.sides)
    ]


@lru_cache(maxsize=1024)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Per seat, a few letters that could stand for no other player at the table."""
    names = tuple(normalize("NFC", name) for name in names)
    short = [_shortened(name, names[:seat] + names[seat + 1 :]) for seat, name in enumerate(names)]
    numbered = [f"{name[: SHORT_NAME - 2].strip()} {seat}" for seat, name in enumerate(names, 1)]
    taken = Counter(each.casefold() for each in short + numbered)
    return tuple(
        each if each and taken[each.casefold()] == 1 else numbered[seat]
        for seat, each in enumerate(short)
    )


# From the most natural: Alex., Ann K, Al-ra.
_SHORTENINGS: Sequence[Callable[[str], str]] = (
    lambda name: f"{name[:4].strip()}.",
    lambda name: f"{name[:3].strip()} {name.split()[-1][0]}" if " " in name.strip() else "",
    lambda name: f"{name[:2]}-{name[-2:]}",
)


def _shortened(name: str, others: Sequence[str]) -> str:
    """Empty if every way to shorten it would fit another name too."""
    if len(name) <= SHORT_NAME:
        return name
    for shorten in _SHORTENINGS:
        short = shorten(name)
        if short and all(shorten(other).casefold() != short.casefold() for other in others):
            return short
    return ""


def _header(
    state: GameState, paper: AnyPaper, book: Phrasebook, brief: Phrasebook
) -> HeaderDocument:
    def worded(each: Fact) -> FactDocument:
        briefly = each.text if each.brief is None else each.brief
        return FactDocument(_say(each.text, book), _say(briefly, brief), each.icon, each.large)

    sides = _sides(book, brief)
    if state.status != "playing":
        won = worded(Fact(message("winner"), "", "trophy"))
        return HeaderDocument(sides, [[won] * (s in state.winners) for s in paper.sides], None, [])
    hand = state.open_hand.reading.summary if state.open_hand else None
    now = Now(state.position.standing, hand, hand.dealer if hand else state.position.dealer)
    headline = list(paper.headline(now))
    if not headline and (goal := paper.goal(now.standing)):
        headline = [fact("playing_to", target=goal)]
    return HeaderDocument(
        sides,
        [[worded(each) for each in paper.badges(now, side)] for side in paper.sides],
        None if now.dealer is None else worded(fact("deals", seat=now.dealer)),
        [worded(each) for each in headline],
    )


# A scored row outlives many appends, so its bands are made once for each language.
_written: WeakKeyDictionary[ScoredRow, dict[str, tuple[object, list[BandDocument]]]]
_written = WeakKeyDictionary()


def _bands(reader: Reader, paper: AnyPaper) -> Iterator[BandDocument]:
    state = reader.state
    later_marks, open_hand = paper.later_marks(state.rows), state.open_hand
    changes = defaultdict(list)
    for each, leaves in state.seating.changes():
        said = reader.change(each, leaves)
        changes[reader.first_row(each)].append(BandDocument(None, "substitution", (), (), said))
    for number, row in enumerate(state.rows, start=1):
        yield from changes.get(row.row.id, ())
        book, later = reader.book_in(row.row.id), later_marks.get(row, ())
        setting, known = (book.names, later, row is open_hand), _written.setdefault(row, {})
        made = known.get(book.language)
        if made is None or made[0] != setting:
            first, *rest = _row_bands(paper, row, later, in_play=row is open_hand)
            bands = [_band(first, row.row.id, book, _numbering(paper, number))]
            bands += [_band(each, row.row.id, book) for each in rest]
            made = known[book.language] = setting, bands
        yield from made[1]
    yield from changes[None]


def _with_reasons(
    bands: Iterator[BandDocument], rulings: Sequence[RulingDocument], book: Phrasebook
) -> list[BandDocument]:
    """A reason is a note, which can be erased, so it is not kept with its row's bands."""
    captions: dict[str | None, str] = {
        ruling.row: with_reason(ruling, book, _REASON_LETTERS) for ruling in rulings
    }
    return [
        structs.replace(band, caption=captions[band.row])
        if band.row in captions and band.cells
        else band
        for band in bands
    ]


def _row_bands(
    paper: AnyPaper, row: ScoredRow, later: Sequence[Mark], *, in_play: bool
) -> list[Band]:
    hand = row.reading.summary
    if hand and (row.counted or in_play):
        return list(paper.hand(row, hand, later)) or [Band(caption=message("in_play"))]
    if not row.counted:
        why = {"open": "not_played_out", "closed": "not_counted"}
        return [Band(caption=message(why.get(row.reading.state, row.reading.state)))]
    entry = row.row.entries[0]
    cells = () if isinstance(entry, Finish | Abandon | Forfeit) else paper.adjustment(row)
    return [Band(cells, caption=Message(entry.type_name(), structs.asdict(entry)))]


def _numbering(paper: AnyPaper, number: int) -> Ink:
    """Messages name a row by it. Where the margin counts something else, it needs a sign."""
    return Ink(str(number) if paper.numbered else message("number", number=number))


def _band(band: Band, row: str | None, book: Phrasebook, number: Ink | None = None) -> BandDocument:
    return BandDocument(
        row,
        band.style,
        tuple(_ink(each, book) for each in (number, band.margin) if each),
        tuple(_cell(cell, book) for cell in band.cells),
        _say(band.caption, book) if band.caption else None,
    )


def _cell(cell: Cell, book: Phrasebook) -> CellDocument:
    figure = _ink(cell.figure, book) if cell.figure else None
    notes = tuple(_ink(note, book) for note in cell.notes)
    return CellDocument(cell.side, figure, notes, tuple(cell.parts), cell.shaded)


def _ink(ink: Ink, book: Phrasebook) -> InkDocument:
    label = _say(ink.label, book) if ink.label else None
    return InkDocument(_say(ink.text, book), ink.pen, ink.icon, label)


def _say(text: Text, book: Phrasebook) -> str:
    if isinstance(text, str):
        return text
    said = (
        book.mark(text) if isinstance(text, Mark) else book.say(f"paper.{text.code}", text.values)
    )
    return said.translate(_SUITS_AS_TEXT)


def _figures(state: GameState, paper: AnyPaper, book: Phrasebook) -> list[FigureDocument]:
    if not any(row.row.is_hand for row in state.rows):
        return []
    if own := paper.figures(state.rows):
        return [FigureDocument(_say(each.label, book), list(each.values)) for each in own]
    made = state.statistics()
    counts = {
        code: [sum(made[seat][code] for seat in seats) for seats in state.table.sides]
        for code in state.kind.statistics
    }
    return [
        FigureDocument(book.word(code, "statistic"), values)
        for code, values in counts.items()
        if any(values)
    ]
