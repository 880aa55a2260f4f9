from io import StringIO

import segno
from django.conf import settings

from scorekeeper.plumbing.hosts import lan_addresses, local_name

EVERY_INTERFACE = "0.0.0.0"


def banner(host: str, port: int) -> str:
    """Says where to find the server, and who else can."""
    if settings.PUBLIC_URL:
        return f"Scorekeeper is serving {settings.PUBLIC_URL} on {host}:{port}.\n"
    if host in ("127.0.0.1", "localhost", "::1"):
        return f"Scorekeeper is serving this machine only: http://localhost:{port}\n"
    if host in (EVERY_INTERFACE, "::"):
        names = [*(lan_addresses() or ["localhost"]), local_name()]
    else:
        names = [f"[{host}]" if ":" in host else host]
    urls = [f"http://{name}:{port}" for name in names]
    segno.make(urls[0]).terminal(code := StringIO(), compact=True, border=2)
    return (
        "Scorekeeper is serving the local network: anyone on it can start a game.\n"
        "`make run HOST=127.0.0.1` keeps it private. On a phone, open:\n\n"
        + "".join(f"    {url}\n" for url in urls)
        + f"\n{code.getvalue()}"
    )
