// Streams an analysis into a page, with the stock Connect client.
//
//   frogai serve --http-port 8080 --allow-origin http://127.0.0.1:8000
//   npm install
//   npm start
//
// Then open http://127.0.0.1:8000. Its query may have server=URL, seconds=N and grpc-web.

import { ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { BullfrogsService } from "./generated/frogai/v1/bullfrogs_pb";

const query = new URLSearchParams(location.search);
const createTransport = query.has("grpc-web") ? createGrpcWebTransport : createConnectTransport;
const baseUrl = query.get("server") ?? "http://127.0.0.1:8080";
const client = createClient(BullfrogsService, createTransport({ baseUrl }));

const answers = document.getElementById("answers") as HTMLElement;
const status = document.getElementById("status") as HTMLElement;

try {
  const { position } = await client.newGame({ seed: 1n });
  const search = { timeLimit: { seconds: BigInt(query.get("seconds") ?? 2) } };
  for await (const { turn, candidates, report } of client.analyze({ position, search })) {
    const moves = turn.map((move) => move.text).join("; ");
    const chance = Math.round(candidates[0].value * 100);
    const item = answers.appendChild(document.createElement("li"));
    item.textContent = `${moves} (${chance}% after ${report?.simulations} simulations)`;
  }
  status.textContent = "Done.";
} catch (error) {
  status.textContent = ConnectError.from(error).message;
}
