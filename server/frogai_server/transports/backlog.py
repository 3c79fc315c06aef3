"""Measures how long calls lie unread inside gRPC.

gRPC hands over calls one at a time, in order, and does not say when each arrived. So a server that
is getting many sends itself markers, which wait in the same line. A call that is read while a
marker is still in the line was there before that marker was sent.
"""

import asyncio
import itertools
import math
import sys
import time
import uuid
from contextlib import suppress
from typing import Any

import grpc

_SERVICE, _METHOD = "frogai.Backlog", "Mark"
_QUIET = 0.25  # seconds between calls, beyond which there is no line to measure
# A marker costs about as much as a cheap call, so between two there are at least:
_PERIOD = 0.05  # seconds
_SPACING = 4  # calls
_MOST_MARKERS = 8  # in the line, which they lengthen


class Backlog:
    def __init__(self, server: grpc.aio.Server) -> None:
        """`server` has not yet started."""
        read: Any = grpc.unary_unary_rpc_method_handler(self._read_marker)
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(_SERVICE, {_METHOD: read})]
        )
        self._channel = grpc.aio.insecure_channel(
            _add_private_port(server), [("grpc.enable_http_proxy", 0)]
        )
        self._mark: Any = self._channel.unary_unary(f"/{_SERVICE}/{_METHOD}")
        self._in_line: dict[bytes, float] = {}  # when each marker was sent, oldest first
        self._names = (b"%d" % number for number in itertools.count())
        self._senders: set[asyncio.Task[None]] = set()
        self._last_call = self._last_marker = -math.inf
        self._unmarked = 0  # calls since the last marker or quiet spell

    async def connect(self) -> None:
        await self._channel.channel_ready()

    async def close(self) -> None:
        self._last_marker = math.inf
        await self._channel.close()

    def note_call(self) -> float:
        """The least time, in seconds, for which the call that is being read has waited."""
        now = time.monotonic()
        self._unmarked = self._unmarked + 1 if now - self._last_call < _QUIET else 1
        self._last_call = now
        is_due = self._unmarked >= _SPACING and now - self._last_marker > _PERIOD
        if is_due and len(self._in_line) < _MOST_MARKERS:
            self._last_marker, self._unmarked = now, 0
            sender = asyncio.create_task(self._send_marker())
            self._senders.add(sender)
            sender.add_done_callback(self._senders.remove)
        return now - next(iter(self._in_line.values()), now)

    async def _send_marker(self) -> None:
        name = next(self._names)
        self._in_line[name] = time.monotonic()
        with suppress(grpc.RpcError, grpc.aio.UsageError):
            await self._mark(name)
        self._in_line.pop(name, None)

    async def _read_marker(self, name: bytes, _: object) -> bytes:
        self._in_line.pop(name, None)
        return b""


def _add_private_port(server: grpc.aio.Server) -> str:
    """An address that only this machine can reach, and that needs no file."""
    if sys.platform == "linux":
        address = f"unix-abstract:frogai-{uuid.uuid4()}"
        server.add_insecure_port(address)
        return address
    return f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
