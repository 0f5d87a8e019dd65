// Measures `murphy serve` on loopback, and prints rows for docs/performance.md.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const http = require("node:http");

const pages = 200;
const agent = new http.Agent({ keepAlive: true });

/** @param {string} address @param {object} [body] @returns {Promise<void>} */
function ask(address, body) {
  return new Promise((done, fail) => {
    const request = http.request(address, { agent, method: body ? "POST" : "GET" }, (response) => {
      response
        .resume()
        .on("end", () => (response.statusCode === 200 ? done() : fail(new Error(`${response.statusCode}`))));
    });
    request.on("error", fail).end(body && JSON.stringify(body));
  });
}

/** @param {string} address @returns {Promise<http.IncomingMessage>} */
async function listen(address) {
  const [stream] = await once(http.get(`${address}events`), "response");
  await once(stream, "data");
  return stream;
}

/**
 * From sending a move until the last page has heard of it and fetched the new state, in milliseconds.
 * @param {{referee: string, players: string}} addresses @param {http.IncomingMessage[]} streams
 */
async function timeMoves(addresses, streams) {
  const times = [];
  for (let move = 0; move < 21; move++) {
    const caughtUp = streams.map((stream) => once(stream, "data").then(() => ask(`${addresses.players}state`)));
    const start = performance.now();
    await Promise.all([ask(`${addresses.referee}play`, { action: "turn" }), ...caughtUp]);
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  return `${times[10].toFixed(0)} ms, and at worst ${times[20].toFixed(0)}`;
}

/** @param {number | undefined} id */
function residentMiB(id) {
  return (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) / 1024).toFixed(1);
}

/**
 * The median, in milliseconds, in one of the games that tests/bench/run has made.
 * @param {number} units
 */
async function timeOfMoveWith(units) {
  const server = spawn("murphy", ["serve", "--port", "0", "-f", "json", "--game", `${units}-500.jsonl`]);
  try {
    const { referee } = JSON.parse((await once(server.stdout, "data")).toString());
    const times = [];
    for (let move = 0; move < 101; move++) {
      const start = performance.now();
      await ask(`${referee}play`, { action: "unit change", args: { name: "Unit 2", field: "Men", amount: "+1" } });
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[50];
  } finally {
    server.kill();
  }
}

async function main() {
  const [few, many] = [await timeOfMoveWith(40), await timeOfMoveWith(400)];
  const measured = `${many.toFixed(1)} and ${few.toFixed(1)} ms: ${(many / few).toFixed(1)} times`;
  console.log(`| \`unit change\` with 400 units, and with 40 | ${measured} | about 10 times |`);
  const game = ["--game", "served.jsonl"];
  execFileSync("murphy", ["new", "vietnam", "--squads", "A=10,B=9", "--seed", "1", "--replace", ...game]);
  const server = spawn("murphy", ["serve", "--port", "0", "-f", "json", ...game]);
  try {
    const addresses = JSON.parse((await once(server.stdout, "data")).toString());
    const memory = [];
    for (let move = 1; move <= 10_000; move++) {
      await ask(`${addresses.referee}play`, { action: "turn" });
      if ([1_000, 5_000, 10_000].includes(move)) memory.push(residentMiB(server.pid));
    }
    console.log(`| Memory after 1,000, 5,000 and 10,000 moves | ${memory.join(", ")} MiB | level |`);
    const streams = await Promise.all(Array.from({ length: pages }, () => listen(addresses.players)));
    console.log(`| A move reaches ${pages} pages | ${await timeMoves(addresses, streams)} | 250 ms |`);
    ask(`${addresses.referee}page/odds`, { action: "draw", args: { cards: 40 }, trials: 1e9 }).catch(() => {});
    console.log(`| The same while odds are worked out | ${await timeMoves(addresses, streams)} | 250 ms |`);
    streams.forEach((stream) => stream.destroy());
  } finally {
    server.kill();
  }
}

main();
