"""Tags that draw a game's sheet, and the parts from which a kind draws its own."""

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scorekeeper.games.documents.game import GameDocument
from scorekeeper.scoresheet.rows import RowDocument
from scorekeeper.web.chart import Series, plot
from scorekeeper.web.presenters import presenter_for
from scorekeeper.web.sides import sides_of

register = template.Library()
register.filter("sides", sides_of)


@register.simple_tag
def score_sheet(game: GameDocument, readonly: bool = False) -> str:
    context = {
        "game": game,
        "sides": sides_of(game),
        "sheet": presenter_for(game.kind).sheet(game),
        "readonly": readonly,
    }
    return render_to_string([f"{game.kind}/sheet.html", "web/sheet.html"], context)


@register.simple_block_tag(takes_context=True)
def why(
    context: template.Context, content: str, row: RowDocument, side: int | None = None
) -> SafeString:
    """Something on the sheet that explains its row when tapped."""
    if context.get("readonly"):
        return format_html('<span class="cell">{}</span>', content)
    return format_html(
        '<button type="button" class="cell" data-row="{}" data-side="{}">{}</button>',
        *(row.id, "" if side is None else side, content),
    )


@register.filter
def row_classes(row: RowDocument) -> str:
    flags = {"uncounted": not row.counted, "corrected": row.corrected, "contested": row.contested}
    return " ".join([f"is-{row.state}", *(f"is-{name}" for name, on in flags.items() if on)])


@register.inclusion_tag("web/parts/row_head.html", takes_context=True)
def row_head(
    context: template.Context, row: RowDocument, label: object = None
) -> dict[str, object]:
    """A row's first cell: its number or `label`, marked if corrected, contested or irregular."""
    return {
        "row": row,
        "label": row.number if label is None else label,
        "irregular": any(finding.row == row.id for finding in context["game"].findings),
        "readonly": context.get("readonly"),
    }


@register.filter
def headline(game: GameDocument) -> str:
    return presenter_for(game.kind).headline(game) if game.status == "playing" else ""


@register.filter
def figures(game: GameDocument) -> object:
    return presenter_for(game.kind).figures(game)


@register.inclusion_tag("web/parts/chart.html")
def race_chart(game: GameDocument, label: str) -> dict[str, object]:
    rows = [row for row in game.rows if row.counted]
    start = [] if rows and rows[0].type == "carry_over" else [0]
    series = [
        Series(side.name, [*start, *(row.totals[side.number] for row in rows)])
        for side in sides_of(game)
    ]
    return {
        "chart": plot(series, game.next.get("target") or game.rules.get("target")),
        "label": label,
    }
