"""A client on a bad network, which sends each request until it is answered."""

import http.client
import json
import random
from collections import Counter
from contextlib import closing

from tests.fixtures.programs import eventually

# Of requests: the phone hangs up once it has sent one, or the reply is lost on its way back.
HANG_UPS = LOST_REPLIES = 0.08


class Phone:
    def __init__(self, servers, seed):
        self.ports = [server.port for server in servers]
        self.network = random.Random(seed)
        self.tally = Counter()

    def post(self, path, body, token=None, headers=None):
        return self.call("POST", path, body, token, headers)

    def call(self, method, path, body, token=None, headers=None):
        """The status and body of the first reply that arrives and is not a 503."""
        headers = {"Content-Type": "application/json", **(headers or {})}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        request = (method, f"/api/v1{path}", body and json.dumps(body).encode(), headers)
        return eventually(lambda: self._attempt(request), f"an answer to {path}", 120)

    def append(self, game, events):
        """Another phone may have written first, and these events hold whatever it wrote."""
        while True:
            batch = {"after": game.head["id"], "events": events}
            status, reply = self.post(f"{game.path}/events", batch, game.tokens["scorer"])
            assert status in (200, 201) or reply["code"] == "stale", reply
            game.head = reply["head"]
            if status != 409:
                self.tally["batches found already stored"] += status == 200
                self.tally["events acknowledged"] += len(events)
                return

    def _attempt(self, request):
        port, luck = self.network.choice(self.ports), self.network.random()
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request(*request)
                if luck < HANG_UPS:
                    return self._retry("replies dropped")
                answer = connection.getresponse()
                body = answer.read()
        except (OSError, http.client.HTTPException):
            return self._retry("connections failed")
        assert answer.status < 500 or answer.status == 503, (answer.status, body)
        if answer.status == 503:
            return self._retry("answers of 503")
        if luck < HANG_UPS + LOST_REPLIES:
            return self._retry("replies dropped")
        return answer.status, body and json.loads(body)

    def _retry(self, why):
        self.tally[why] += 1
