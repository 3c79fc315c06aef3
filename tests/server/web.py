"""Calls over HTTP as curl would make them, with nothing but the standard library."""

import http.client
import json
import struct
from contextlib import closing
from types import SimpleNamespace

from google.protobuf import json_format

from frogai._rpc.services import service_of
from tests.server.harness import PATIENCE, endpoint, example

JSON = {"content-type": "application/json"}


def path_of(method, game="bullfrogs"):
    return service_of(game).methods[method].path


def example_json(game="bullfrogs"):
    return json_format.MessageToDict(example(game))


def connect(server, tls=None):
    if tls:
        return http.client.HTTPSConnection(*endpoint(server.http), timeout=PATIENCE, context=tls)
    return http.client.HTTPConnection(*endpoint(server.http), timeout=PATIENCE)


def fetch(server, path, body=None, headers=JSON, verb="POST", tls=None):
    with closing(connect(server, tls)) as connection:
        connection.request(verb, path, body, headers)
        response = connection.getresponse()
        return SimpleNamespace(
            status=response.status, headers=response.headers, body=response.read()
        )


def post(server, method, request, game="bullfrogs", headers=None, tls=None):
    """The HTTP status and the JSON of the answer."""
    body = request if isinstance(request, bytes) else json.dumps(request)
    response = fetch(server, path_of(method, game), body, JSON | (headers or {}), tls=tls)
    return response.status, json.loads(response.body)


def envelope(message):
    return struct.pack(">BI", 0, len(message)) + message


def open_envelopes(body):
    """The messages of a stream. The last holds its status."""
    messages = []
    while body:
        end = 5 + int.from_bytes(body[1:5])
        messages.append(body[5:end])
        body = body[end:]
    return messages
