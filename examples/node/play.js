// Has a frogai server play a whole game, tells its story and shows the score sheets. It is built
// from the .proto files alone, and knows no rule of any game.
//
//   npm install
//   node play.js [ADDRESS] [GAME] [SEED]

import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

// The seed decides every die and card, so players must not be able to guess it.
const secret = String(randomBytes(8).readBigUInt64LE());
const [address = "127.0.0.1:50051", game = "bullfrogs", seed = secret] = process.argv.slice(2);

const definition = protoLoader.loadSync(`frogai/v1/${game.replaceAll("-", "_")}.proto`, {
  includeDirs: [fileURLToPath(new URL("../../proto", import.meta.url))],
  longs: String,
  enums: String,
  defaults: true,
});
const types = Object.values(grpc.loadPackageDefinition(definition).frogai.v1);
const Service = types.find((type) => type.service);
const client = new Service(address, grpc.credentials.createInsecure());
const call = (method, request) => promisify(client[method]).call(client, request);

/** Prints what a spectator sees of each event: a move, then what it set off. */
function narrate(events, names) {
  for (const event of events) {
    const effects = event.masked ? event.maskedEffects : event.effects;
    for (const [index, { description, points, prominence }] of effects.entries()) {
      const changes = points.flatMap((change, seat) =>
        change ? [`${names[seat]} ${change > 0 ? "+" : ""}${change}`] : [],
      );
      if (prominence === "PROMINENCE_QUIET" && !changes.length) continue;
      const scoring = changes.length ? ` [${changes.join(", ")}]` : "";
      console.log(`${index ? "  " : ""}${description}${scoring}`);
    }
  }
}

function showScores({ scoreSheets, scores }, names) {
  for (const [seat, { lines }] of scoreSheets.entries()) {
    console.log(`\n${names[seat]}: ${scores[seat]}`);
    for (const { label, points, detail } of lines) {
      console.log(`${String(points).padStart(5)}  ${label}${detail && ` (${detail})`}`);
    }
  }
}

try {
  const { howToPlay, seatNames } = await call("DescribeRules", {});
  console.log(howToPlay);
  // With a seed the server rolls the dice and draws the cards.
  let played = await call("NewGame", { seed });
  narrate(played.events, seatNames);
  // Leave out a person's seat, and send that person's choice from `legalMoves` as `moves`.
  const seats = [...seatNames.keys()];
  while (!played.result) {
    const search = { level: 5, seed };
    played = await call("PlayBots", { position: played.position, seats, search, seed });
    narrate(played.events, seatNames);
  }
  showScores(played, seatNames);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  client.close();
}
