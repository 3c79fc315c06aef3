"""The kinds of input. Each damages a valid one, shows it, and gives it to frogai."""

import functools
import json
import tempfile
import time
import tomllib
from pathlib import Path
from random import Random

import frogai
from frogai._base.messages import from_data, to_data
from frogai._bots.options import _DEFAULTS, _PARSERS
from frogai._model import registry
from frogai._model.game import read_position
from frogai._model.internals import adapter_of
from frogai._model.records import record_document
from frogai._model.settings import settings_of
from frogai._model.template import template_of
from frogai._rpc.services import service_of
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.handlers import HANDLERS, RulesHandler
from tests import kits
from tests.fuzz.mutations import EDGES, mutate_data, mutate_message, mutate_text, reshape, times
from tests.fuzz.ordeal import check_hint, survive
from tests.server.harness import SETTINGS

_DEALS = 8  # of each setup, made when first needed
_LONGEST_RECORD = 40  # moves
_SERVER = Config(**{**SETTINGS, "max_simulations": 64, "max_memory": 4})
_BOT_WORDS = {
    "eval": ["rollout", "heuristic", "learned"],
    "pruning": ["on", "off"],
    "table": ["on", "off"],
    "finish": ["on", "off"],
    "samples": ["all", "1", "1000"],
    "seconds": ["1e-9", "0.001", "86400", "inf", "nan"],
}


class RefusedError(Exception):
    """frogai refused the input, and said why."""


def _read(reader, *arguments, **keywords):
    """Only the reading of an input may refuse it: a later FrogaiError is a fault like any other."""
    try:
        return reader(*arguments, **keywords)
    except frogai.FrogaiError as error:
        if not str(error).strip():
            raise AssertionError("a refusal gave no cause") from error
        raise RefusedError(str(error)) from None


@functools.cache
def _game_of(name, index, deal):
    return list(kits.play(kits.load(name, index), deal)) if deal else kits.history(name, index)


def _steps(random, name, deals):
    return _game_of(name, random.randrange(len(kits.kit(name).SETUPS)), random.randrange(deals))


def _moment(random, steps):
    """Each kind of move is as likely to be next as any other, so that rare phases get a turn."""
    verbs = {}
    for index, (_, move) in enumerate(steps):
        verbs.setdefault(move and move.text.split()[0], []).append(index)
    return random.choice(random.choice(list(verbs.values())))


def _seen(random, state):
    return state.view(random.randrange(state.game.players)) if random.random() < 0.4 else state


def _through_a_file(random, document, reader, show):
    text = json.dumps(document)
    if random.random() < 0.1:
        text = mutate_text(random, text)
    show(text)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.json")
        path.write_text(text, encoding=random.choice(["utf-8", "utf-8-sig", "utf-16"]))
        return _read(reader, path)


def message(random, name, steps, show):
    position, donor = (
        _seen(random, steps[_moment(random, steps)][0]).to_position() for _ in range(2)
    )
    mutate_message(random, position, donor)
    if random.random() < 0.8:
        position.ClearField("to_move")
    show(position)
    survive(random, _read(read_position, name, position))


def position_file(random, name, steps, show):
    document = record_document(frogai.Record(_seen(random, steps[_moment(random, steps)][0])))
    if random.random() < 0.7:
        # A setup has more fields than a position, and a case of its own.
        setup = document["position"].pop("setup")
        mutate_data(random, document["position"])
        document["position"]["setup"] = setup
    else:
        mutate_data(random, document)
    survive(random, _through_a_file(random, document, frogai.load_record, show).end())


@functools.cache
def _template(game):
    return template_of(game)


def short_file(random, name, steps, show):
    """The template, or any moment in the short form, which suits only the start of a turn."""
    moment = steps[_moment(random, steps)][0]
    document = tomllib.loads(_template(moment.game))
    setup = document["position"].pop("setup")
    if random.random() < 0.5:
        position = _seen(random, moment).to_position()
        position.ClearField("setup")
        document["position"] = adapter_of(moment.game).short_form(position)
    mutate_data(random, document["position"])
    if random.random() < 0.3:
        del setup["players"]
    document["position"]["setup"] = setup
    survive(random, _through_a_file(random, document, frogai.load_record, show).end())


def components(random, name, steps, show):
    setup = to_data(steps[0][0].game.setup)
    entries = settings_of(name)._entries
    if not entries or random.random() < 0.5:
        mutate_data(random, setup)
    else:
        for _ in range(random.randint(1, 12)):
            _to_a_bound(random, setup, random.choice(entries))
    players, options = setup.get("players"), setup.get("options")
    options = options if isinstance(options, dict) else {}
    show(f"players={players!r} options={options!r}")
    document = {"version": 1, "game": name, "components": setup.get("components", {})}

    def load(path):
        return frogai.load_game(name, players, components=path, **options)

    state = _through_a_file(random, document, load, show).new_state()
    survive(random, state)


def _to_a_bound(random, setup, entry):
    """Sets a value to an end of its documented range, from which the core's arrays are sized."""

    def extreme(value, bounds):
        if isinstance(value, list):
            return [extreme(item, bounds) for item in value]
        if isinstance(value, dict):
            inner = bounds if isinstance(bounds, dict) else dict.fromkeys(value, bounds)
            return {key: extreme(item, inner.get(key)) for key, item in value.items()}
        return random.choice(bounds) if bounds and type(value) is int else value

    *groups, key = entry.path
    holder = functools.reduce(lambda table, group: table.get(group, {}), groups, setup)
    if holder.get(key) and "length" in entry.table:
        holder[key] = random.choices(holder[key], k=random.choice(entry.table["length"]))
    if key in holder:
        holder[key] = extreme(holder[key], entry.table.get("range"))


def record(random, name, steps, show):
    first = _moment(random, steps)
    played = steps[first : first + random.randint(1, _LONGEST_RECORD)]
    start = _seen(random, played[0][0])
    seat = getattr(start, "seat", None)
    texts = [
        str(move if seat is None else state.observe(move, seat)) for state, move in played if move
    ]
    for _ in times(random) if texts else ():
        # Damage near the end has the best chance of leaving a record that is still legal.
        index = random.choice([len(texts) - 1, random.randrange(len(texts))])
        state = played[index][0]
        other = random.choice(state.legal_moves())
        mask = state.observe(other, random.randrange(state.game.players))
        texts[index] = random.choice([str(other), str(mask), mutate_text(random, texts[index])])
    document = {**record_document(frogai.Record(start)), "moves": texts}
    if random.random() < 0.2:
        random.choice([reshape, mutate_data])(random, texts)
    loaded = _through_a_file(random, document, frogai.load_record, show)
    for moment, move in loaded.replay():
        assert moment.describe(move)
    survive(random, loaded.end())


def _bot_value(random, key):
    # None is large, lest `memory` take all of the machine's.
    numbers = [1, 2, 3, 10, *(edge for edge in EDGES if edge <= 256)]
    if random.random() < 0.1:
        return random.choice([*numbers, *(word for words in _BOT_WORDS.values() for word in words)])
    return random.choice(_BOT_WORDS.get(key) or random.choice([numbers, numbers[:4]]))


def bot(random, name, steps, show):
    """The string goes only to `suggest`, which imports nothing and connects to nothing for it."""
    kind = random.choice([*_DEFAULTS, "best"])
    own = list(_DEFAULTS.get(kind, ["level", "memory"]))
    own += ["seconds", "simulations", "depth", "threads"]
    keys = dict.fromkeys(random.choice(own * 12 + list(_PARSERS)) for _ in times(random))
    text = f"{kind}:" + ",".join(f"{key}={_bot_value(random, key)}" for key in keys)
    if random.random() < 0.4:
        text = mutate_text(random, text)
    state = random.choice([state for state, _ in steps if state.player >= 0])
    view = state.view(state.player)
    show(f"{text!r} in\n{view}")
    limits = {"seconds": 0.05, "simulations": 30, "depth": 2, "threads": random.choice([1, 2])}
    check_hint(view, _read(frogai.suggest, view, text, seed=random.getrandbits(64), **limits))


def _texts(moves):
    return [{"text": move.text} for move in moves]


def _sound_request(random, steps):
    """A method that analyses, and a request that it would accept."""
    first = random.choice([index for index, (state, _) in enumerate(steps) if state.player >= 0])
    state = steps[first][0]
    view = state.view(state.player)
    turns = [frogai.suggest(view, "random", seed=random.getrandbits(8)).turn for _ in range(3)]
    starts = [{"moves": _texts(turn[: random.randint(1, len(turn))])} for turn in turns]
    later = _texts(move for _, move in steps[first : first + 12] if move)
    search = {"simulations": 12, "seed": 1, "candidates": 2, "threads": 1, "bot": "best:memory=1"}
    requests = {
        "SuggestMove": {"search": search, "only": starts[:2], "avoid": starts[2:]},
        "Analyze": {"search": search, "avoid": starts},
        "Evaluate": {"search": search, "seat": view.seat},
        "GradeTurn": {"search": search, "turn": starts[0]["moves"]},
        "ReviewGame": {"search": search, "moves": later, "seats": [view.seat]},
        "GetReview": {"search": search, "moves": later, "seats": [view.seat]},
        "PlayBots": {"search": search, "moves": starts[0]["moves"], "seats": [0], "seed": 1},
        "GetView": {"spectator": True},
        "DrawPosition": {"turn": later, "seat": view.seat},
    }
    return state, *random.choice(list(requests.items()))


def request(random, name, steps, show):
    """It is read as JSON is, and goes straight to a handler: there is no socket."""
    state, method_name, fields = _sound_request(random, steps)
    mutate_data(random, fields)
    show(f"{method_name} {fields!r} in\n{state}")
    method, handler = service_of(name).methods[method_name], HANDLERS[method_name]
    given = _read(from_data, {**fields, "position": state.to_position()}, method.request_type)
    if isinstance(handler, RulesHandler):
        answers = [_read(handler.answer, name, given)]
    else:
        job = _read(handler.plan, Call(name, method, "fuzz", "", {}, None), given, _SERVER)
        answers = list(job.answers(time.monotonic() + 0.1, frogai.Stop()))
    assert answers
    for answer in answers:
        assert method.response_type(**answer).SerializeToString()


KINDS = {
    kind.__name__: kind
    for kind in (message, position_file, short_file, components, record, bot, request)
}
_MIX = ["message"] * 5 + [
    "position_file",
    "short_file",
    "components",
    "components",
    "record",
    "bot",
    "request",
]


def subject(seed):
    """A case's game and kind of input."""
    random = Random(f"subject {seed}")
    name = random.choice(registry.NAMES)
    return name, random.choice([kind for kind in _MIX if applies(name, kind)])


def applies(name, kind):
    return kind != "request" or service_of(name) is not None


def run_case(seed, name, kind, *, deals=_DEALS, show=lambda given: None):
    """Whether the input was accepted. A fault raises, or on the checked core traps."""
    random = Random(seed)
    try:
        KINDS[kind](random, name, _steps(random, name, deals), show)
    except RefusedError as refusal:
        show(f"refused: {refusal}")
        return False
    return True
