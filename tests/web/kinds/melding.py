"""What the tests of Canasta and Pinochle share: players, and ways to read a hand back."""

TWO = ["Anna", "Boris"]
FOUR = [*TWO, "Clara", "Dmitri"]
HOSTILE = "<img src=x onerror=alert(1)>"
LONG = ["Константин Константинопольский", "Александра Преображенская", "Пантелеймон Рождественский"]

_REOPEN = """async (entries) => {
  const {editHand} = await import("/static/web/js/hand/editor.js");
  const {pageData} = await import("/static/web/js/dom.js");
  const host = document.createElement("div");
  const onChange = (hand) => (window.edited = hand);
  document.querySelector("#hand").replaceChildren(host);
  await editHand(host, {game: pageData("game"), entries, onChange});
}"""


def turn_to(phone, side):
    """Show a side's count in Canasta."""
    phone.tap(phone.front().locator(".canasta-tab").nth(side))


def recorded(phone):
    """The entries of the latest row."""
    row = phone.game()["rows"][-1]["id"]
    replay = phone.call("GET", f"/games/{phone.game_id}/rows/{row}")
    return [_stated(step["entry"]) for step in replay["steps"]]


def reopened(phone, entries):
    """Open the form on a hand, as a correction does, and return what it would save."""
    phone.page.evaluate(_REOPEN, entries)
    return edited(phone)


def edited(phone):
    return _stated(phone.page.evaluate("window.edited"))


def _stated(value):
    """Without the fields that only repeat their defaults."""
    if isinstance(value, list):
        return [_stated(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: _stated(each)
        for name, each in value.items()
        if each is not None and not (each is False and name in ("concealed", "exchange"))
    }
