"""A board on loopback, and a stand-in for its page."""

import http.client
import json
import threading
from contextlib import contextmanager

from frogai._board.arrangement import Arrangement, Mode
from frogai._board.library import Library
from frogai._board.server import Server, listen


class RefusedError(Exception):
    pass


class Board:
    def __init__(self, site, library):
        self.url = site.urls[0]
        self.token = site.token
        self.port = site.listener.getsockname()[1]
        self.library = library

    def request(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            response.text = response.read().decode()
            return response
        finally:
            connection.close()

    def post(self, path, body):
        response = self.request("POST", f"/api/{path}", body)
        assert response.status == 200, response.text
        answer = json.loads(response.text)
        if "refusal" in answer:
            raise RefusedError(answer["refusal"])
        return answer

    def call(self, name, /, **fields):
        return self.post(name, json.dumps(fields))

    def start(self, game, mode="play", **fields):
        fields.setdefault("levels", [0] + [1] * (fields.get("players", 2) - 1))
        return Page(self, self.call("start", game=game, mode=mode, **fields)["id"])

    def seat(self, record, mode=Mode.PLAY):
        """Goes on from a record in seat 0, against bots or at a table. No bot may be to move."""
        levels = [int(seat > 0 and mode == Mode.PLAY) for seat in range(record.game.players)]
        match = self.library.add(record, Arrangement(mode, levels, [0], seed=1))
        match.settle()
        return Page(self, match.id)


class Page:
    def __init__(self, board, id):
        self.board = board
        self.id = id

    @property
    def path(self):
        return self.board.library.folder / f"{self.id}.json"

    def call(self, name, /, **fields):
        return self.board.call(name, id=self.id, **fields)

    def scene(self, **fields):
        """Once the bots have had their say."""
        while (scene := self.call("scene", **fields))["is_thinking"]:
            self.call("wait", version=scene["version"])
        return scene

    def act(self, action, **fields):
        self.call("act", action=action, **({"version": self.scene()["version"]} | fields))
        return self.scene()

    def choose(self, choice):
        return self.act(
            "move", moves=[choice["text"]] * bool(choice["text"]), passes=choice["passes"]
        )

    def branch(self, mode, **fields):
        return Page(self.board, self.call("branch", mode=mode, **fields)["id"])


def choices(scene):
    return [choice for offer in scene["board"]["offers"] for choice in offer["choices"]]


@contextmanager
def serving(folder, address=None, port=0):
    site, library = listen(address, port), Library(folder, seed=1)
    server = Server(site, library)
    thread = threading.Thread(target=server.serve_until_interrupted)
    thread.start()
    try:
        yield Board(site, library)
    finally:
        server.should_exit = True
        thread.join()
