// Plays a whole game through a frogai server, built from the .proto files alone.
//
//   npm install
//   node play.js [ADDRESS] [GAME]

import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [address = "127.0.0.1:50051", game = "bullfrogs"] = process.argv.slice(2);

const definition = protoLoader.loadSync(`frogai/v1/${game.replaceAll("-", "_")}.proto`, {
  includeDirs: [fileURLToPath(new URL("../../proto", import.meta.url))],
  longs: String,
  enums: String,
  arrays: true,
});
const types = Object.values(grpc.loadPackageDefinition(definition).frogai.v1);
const Service = types.find((type) => type.service);
const client = new Service(address, grpc.credentials.createInsecure());
const call = (method, request) => promisify(client[method]).call(client, request);

try {
  // With a seed the server rolls the dice and draws the cards.
  const seed = Date.now();
  let { position, result } = await call("NewGame", { seed });
  while (!result) {
    const { seat } = position.toMove;
    const { position: view } = await call("GetView", { position, seat });
    const search = { bot: "best", timeLimit: { nanos: 50_000_000 } };
    const { turn } = await call("SuggestMove", { position: view, search });
    console.log(`seat ${seat}: ${turn.map((move) => move.text).join("; ")}`);
    ({ position, result } = await call("ApplyMoves", { position, moves: turn, seed }));
  }
  console.log(`${result.description} (scores ${result.scores.join(", ")})`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  client.close();
}
