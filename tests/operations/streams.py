import json

from tests.fixtures.server import http_session


def follow(server, game, role="viewer", session=None):
    """The heads that a stream sends, as they come. It raises if the stream is cut, not ended."""
    answer = (session or http_session()).get(
        f"{server.url}/api/v1{game.path}/stream",
        headers={"Authorization": f"Bearer {game.tokens[role]}", "Accept": "text/event-stream"},
        stream=True,
        timeout=30,
    )
    assert answer.headers["Content-Type"] == "text/event-stream"
    lines = answer.iter_lines(chunk_size=None)
    return (json.loads(line[6:])["head"] for line in lines if line.startswith(b"data: "))
