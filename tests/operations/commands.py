"""What a management command said, and what a server says of itself."""

from tests.fixtures.server import http_session


def output(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(done):
    assert done.returncode != 0, done.stdout
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def readiness(server):
    answer = http_session().get(f"{server.url}/readyz", timeout=30)
    return answer.status_code, answer.json()
