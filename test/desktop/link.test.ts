import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Link } from "../../src/desktop/cua/link.js";
import { ROOT } from "../support/workspace.js";

/** For each message: whether the connection drops after it, and how much of what was in flight still arrives. */
const journeys = fc.array(fc.record({ data: fc.uint8Array(), drops: fc.boolean(), share: fc.nat(100) }));

/** The text that each connection carried. The far end confirms nothing, so all is in doubt after each drop. */
function connectionsOf(journey) {
  const connections = [""];
  const link = new Link((lines) => (connections[connections.length - 1] += lines), undefined);
  for (const { data, drops, share } of journey) {
    link.send(1, Buffer.from(data));
    if (!drops) continue;
    const last = connections.pop();
    connections.push(last.slice(0, (last.length * share) / 100), "");
    link.resume();
  }
  return connections;
}

const hexOf = (journey) => journey.map(({ data }) => Buffer.from(data).toString("hex"));

test("the runner takes each message once and in order, wherever connections drop", () => {
  const property = fc.property(journeys, (journey) => {
    const taken = [];
    const link = new Link(undefined, (_, data) => taken.push(data.toString("hex")));
    for (const text of connectionsOf(journey)) {
      link.interrupt();
      for (const piece of text.match(/.{1,7}/gs) ?? []) link.take(piece);
    }
    expect(taken).toEqual(hexOf(journey));
  });
  fc.assert(property, { seed: 7 });
});

test("so does the relay", async () => {
  const samples = fc.sample(journeys, { seed: 7, numRuns: 50 });
  // The server writes a WebSocket message whole or not at all, so the relay sees only whole lines.
  const whole = (journey) => connectionsOf(journey).map((text) => text.slice(0, text.lastIndexOf("\n") + 1));
  const script = `import json, os, sys, link
link.write = lambda data: None
for text in json.load(sys.stdin):
    inbox, taken = os.memfd_create("inbox"), []
    os.pwrite(inbox, text.encode(), 0)
    link.Link(inbox, lambda channel, data: taken.append(data.hex())).listen()
    print(json.dumps(taken))`;
  const input = JSON.stringify(samples.map((journey) => whole(journey).join("")));
  const { stdout } = await execa("python3", ["-Bc", script], { cwd: `${ROOT}/libexec/relay`, input, lines: true });

  expect(stdout.map((line) => JSON.parse(line))).toEqual(samples.map(hexOf));
});
