"""The three Jokers, as a scorer taps them in."""

from uuid import uuid4

from tests.rules.table import event

FOUR = ("Anna", "Boris", "Clara", "Dmitri")
LONG = (
    "<img src=x onerror=alert(1)>",
    "Александра Константиновна",
    "W" * 30,
    "Maximiliana Featherstone",
)

_EDIT = """async (entries) => {
  const {editHand} = await import("/static/web/js/hand/editor.js");
  const {pageData} = await import("/static/web/js/dom.js");
  document.querySelector("dialog#editor")?.remove();
  const host = Object.assign(document.createElement("dialog"), {id: "editor"});
  document.body.append(host);
  host.showModal();
  await editHand(host, {game: pageData("game"), entries, onChange: (hand) => window.edited = hand});
}"""


def seed(phone, *entries):
    phone.record(*({**entry, "id": str(uuid4())} for entry in entries))


def paper(hands_played, totals=(0, 0, 0, 0)):
    return event("carry_over", totals=totals, hands_played=hands_played)


def tap_numbers(phone, *numbers):
    """Each goes to the player who is due."""
    for number in numbers:
        phone.tap(phone.front().locator(".numbers button").nth(number))


def lay(phone, cards):
    for card in cards.split():
        phone.tap(phone.front().locator(f"[data-card='{card}']"))


def stated(value):
    """Without ids, and without nulls that stand for a field left out."""
    if isinstance(value, dict):
        return {
            k: stated(v) for k, v in value.items() if k != "id" and (v is not None or k == "match")
        }
    return [stated(each) for each in value] if isinstance(value, list | tuple) else value


def reopen(phone, entries):
    phone.page.evaluate(_EDIT, stated(entries))


def edited(phone):
    return stated(phone.page.evaluate("window.edited"))


def recorded(phone):
    row = phone.game()["rows"][-1]["id"]
    steps = phone.call("GET", f"/games/{phone.game_id}/rows/{row}")["steps"]
    return stated([step["entry"] for step in steps])
