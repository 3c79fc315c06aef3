"""A board on loopback, and a stand-in for its page."""

import http.client
import json
import random
import threading
from contextlib import contextmanager

from frogai._board.arrangement import Arrangement, Mode
from frogai._board.library import Library
from frogai._board.server import Server, listen
from frogai._board.tree import Tree
from frogai._model.records import parse_record


class RefusedError(Exception):
    pass


class Board:
    def __init__(self, site, library):
        self.site = site
        self.url = site.urls(site.token)[0]
        self.port = site.listener.getsockname()[1]
        self.library = library

    def request(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Authorization": f"Bearer {self.site.token}"} | dict(headers)
        try:
            connection.request(method, path, body, headers)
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

    def saved(self, **fields):
        while (shelf := self.call("saved", **fields))["is_behind"]:
            pass
        return shelf["saved"]

    def start(self, game, mode="play", **fields):
        fields.setdefault("levels", [0] + [1] * (fields.get("players", 2) - 1))
        return Page(self, self.call("start", game=game, mode=mode, **fields)["id"])

    def seat(self, record, mode=Mode.PLAY, people=(0,)):
        """Goes on from a record against bots, or at a table. No bot may be to move."""
        seats = range(record.game.players)
        levels = [int(seat not in people and mode == Mode.PLAY) for seat in seats]
        arrangement = Arrangement(mode=mode, levels=levels, seats=list(people), seed=1)
        match = self.library.add(record, arrangement)
        match.settle()
        return Page(self, match.id)


class Page:
    def __init__(self, board, id):
        self.board = board
        self.id = id
        self.eyes = {}  # sent with every call

    @property
    def record(self):
        """As the disk has it, with every secret."""
        _, notes, rows = self.board.library.store.load(self.id)
        standing = json.loads(notes)["now"]
        journal = Tree.read(rows, 0).nodes[standing[0]].journal()
        _, journal.resigned, journal.agreed_draw = standing
        return journal.record

    def exported(self):
        return parse_record(json.loads(self.call("export")["text"]))

    def call(self, name, /, **fields):
        return self.board.call(name, id=self.id, **self.eyes | fields)

    def scene(self, **fields):
        """Once the bots have had their say."""
        while (scene := self.call("scene", **fields))["is_thinking"]:
            self.call("wait", version=scene["version"])
        return scene

    def send(self, action, **fields):
        """Returns the answer itself, which is the scene just after the action."""
        version = self.call("scene")["version"]
        return self.call("act", action=action, **{"version": version} | fields)

    def act(self, action, **fields):
        self.scene()
        self.send(action, **fields)
        return self.scene()

    def choose(self, choice):
        moves = [choice["text"]] * bool(choice["text"])
        return self.act("move", moves=moves, passes=choice["passes"])

    def play_on(self, count, seed=1):
        chooser, scene = random.Random(seed), self.scene()
        for _ in range(count):
            if not scene["is_over"]:
                scene = self.choose(chooser.choice(choices(scene)))
        return scene

    def review(self):
        while len((review := self.call("review"))["verdicts"]) < review["count"]:
            pass
        return review

    def branch(self, mode, **fields):
        return Page(self.board, self.call("branch", mode=mode, **fields)["id"])


def choices(scene):
    return [choice for offer in scene["board"]["offers"] for choice in offer["choices"]]


def entries(scene):
    return [entry for turn in scene["story"] for entry in turn["entries"]]


def texts(record):
    return [move.text for move in record.moves]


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
