"""The club pages, as an organiser uses them."""

from playwright.sync_api import expect

from tests.leagues.league import PASSWORD


def log_in(phone, username):
    """Past the form."""
    phone.open("/clubs/log-in")
    phone.call("POST", "/login", {"username": username, "password": PASSWORD, "session": True})


def field(phone, label, within=None):
    """The visible field whose label begins so."""
    scope = phone.page.locator(within) if within else phone.front()
    labels = scope.locator("label").filter(visible=True)
    return labels.locator(f'xpath=self::*[starts-with(normalize-space(), "{label}")]').locator(
        "input, select"
    )


def fill(phone, values, within=None):
    for label, value in values.items():
        control = field(phone, label, within)
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)


def unfold(phone, summary):
    phone.tap(phone.page.locator("summary", has_text=summary))


def follow(phone, link):
    """Tap the link whose name holds this, and wait for the new page's scripts."""
    with phone.page.expect_navigation():
        phone.tap(phone.page.get_by_role("link", name=link).first)


def send(phone, button, *, confirm=False, leaves=False):
    """Tap a button that calls the API, and wait for the page that results."""
    if confirm:
        phone.tap(phone.control(button).first)
    if leaves:
        with phone.page.expect_navigation():
            phone.tap(button)
        return
    with phone.page.expect_response(lambda answer: answer.request.method != "GET"):
        phone.tap(phone.control(button).first)
    phone.rest()


def upload(phone, content, name="results.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    phone.page.locator("#file").set_input_files(file)


def expect_standings(phone, *leaders):
    """The first rows, each as a name and its points."""
    for place, (name, points) in enumerate(leaders):
        row = phone.page.locator("summary.rank").nth(place)
        expect(row.locator(".who, .score")).to_have_text([name, points])
