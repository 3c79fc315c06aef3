"""A Bullfrogs bot as a gRPC server. In any language, SuggestMove is all that a ladder calls.

python examples/bots/grpc_bot.py 50052 &
frogai ladder bullfrogs random grpc://127.0.0.1:50052
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf.json_format import MessageToDict

import frogai
from frogai.v1 import bullfrogs_pb2 as messages
from frogai.v1 import bullfrogs_pb2_grpc as service


class FirstMove(service.BullfrogsServiceServicer):
    def SuggestMove(  # noqa: N802
        self, request: messages.BullfrogsServiceSuggestMoveRequest, context: grpc.ServicerContext
    ) -> messages.BullfrogsServiceSuggestMoveResponse:
        # A bot that does not have the rules can ask a frogai server for ListMoves instead.
        setup = request.position.setup
        options = MessageToDict(setup.options)
        game = frogai.load_game("bullfrogs", setup.players, components=setup.components, **options)
        move = game.view_from(request.position).legal_moves()[0]
        # One move is enough: the ladder calls again until the turn is over.
        turn = [messages.BullfrogsMove(text=str(move))]
        return messages.BullfrogsServiceSuggestMoveResponse(turn=turn)


if __name__ == "__main__":
    server = grpc.server(ThreadPoolExecutor(), options=[("grpc.so_reuseport", 0)])
    service.add_BullfrogsServiceServicer_to_server(FirstMove(), server)  # type: ignore[no-untyped-call]
    port = server.add_insecure_port(f"127.0.0.1:{sys.argv[1]}")
    server.start()
    print(f"grpc://127.0.0.1:{port}", flush=True)
    server.wait_for_termination()
