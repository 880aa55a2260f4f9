"""The export format. docs/exports.md specifies it for other verifiers."""

import json
from pathlib import Path

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.plumbing.problems import Unverified
from scorekeeper.rules.fields import Positive
from scorekeeper.rules.game import GameState, Status
from scorekeeper.scoresheet.chain import Head, Record, Sealed, Uuid

FORMAT = "scorekeeper-game"
VERSION = 1


class Flaw(Unverified):
    """Why an export does not verify, and the first bad event if there is one."""

    def __init__(self, reason: str, seq: int | None = None) -> None:
        prefix = "" if seq is None else _("Event %(seq)s: ") % {"seq": seq}
        super().__init__(prefix + reason, seq=seq)
        self.seq = seq


class Export(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole game. All from `kind` to `winners` is stated for readers, and checked by replay."""

    format: str
    version: int
    # Of the rules by which the stated totals were worked out.
    rules_version: Positive
    game: Uuid
    kind: str
    head: Head
    # Per seat, as seated at the end; null where erased.
    players: tuple[str | None, ...]
    status: Status
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    events: tuple[Record, ...]
    texts: dict[str, Sealed]


class _Label(Struct):
    format: object = None
    version: object = None


def read_export(content: bytes) -> Export:
    """Raises `Flaw` for a file that is cut short, foreign, or not in a version known here."""
    try:
        content = _as_utf8(content)
        label = msgspec.json.decode(content, type=_Label)
    except msgspec.ValidationError:
        label = _Label()
    except (ValueError, RecursionError):
        raise Flaw(_("This file is not whole JSON. It is cut short, or is no export.")) from None
    if label.format != FORMAT:
        raise Flaw(_("This file is not a Scorekeeper export."))
    if label.version != VERSION:
        raise Flaw(_("This export has a format version that this release does not know."))
    try:
        return msgspec.json.decode(content, type=Export)
    except ValueError as error:
        raise Flaw(_("This export is damaged: %(cause)s") % {"cause": str(error)[:200]}) from None


def read_export_file(path: Path) -> Export:
    try:
        return read_export(path.read_bytes())
    except OSError as error:
        raise Flaw(_("The file cannot be read: %(cause)s.") % {"cause": error.strerror}) from None


def seated_names(state: GameState, texts: dict[str, Sealed]) -> tuple[str | None, ...]:
    digests = (state.seating.names[player] for player in state.seating.players)
    return tuple(texts[digest].text if digest in texts else None for digest in digests)


def _as_utf8(content: bytes) -> bytes:
    """A shell or an editor on Windows may have saved the file as UTF-16, or added a mark."""
    return content.decode(json.detect_encoding(content)).encode()
