import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readLog } from "../../src/log/index.js";
import { HOSTILE, ODD_FOLDER, writeRun } from "../support/logs.js";
import { sentryEnvelope, service } from "../support/service.js";
import { probe } from "../support/video.js";
import { Workspace } from "../support/workspace.js";

const TOKEN = "echt-test-0123456789";
const echt = ({ url }) => ({ env: { ECHT_URL: url, ECHT_TOKEN: TOKEN } });
const ONE_STEP = { steps: [{ goal: "Look." }], size: { width: 640, height: 200 } };

test("`ship` posts the whole log, signed, tries again, and sends the same id each time", async () => {
  const ws = new Workspace();
  const log = await writeRun(ws, { halt: {} });
  const server = await service({ status: 503 }, {}, { status: 409 });

  for (let times = 0; times < 2; times++) expect((await ws.start(["ship", log], echt(server))).exitCode).toBe(0);

  expect(server.requests).toHaveLength(3);
  for (const { method, url, headers, body } of server.requests) {
    const signed = createHmac("sha256", TOKEN).update(`${headers["x-echt-timestamp"]}.${body}`).digest("hex");
    expect([method, url, headers["x-echt-signature"]]).toEqual(["POST", "/ingest/v1/events", `sha256=${signed}`]);
    expect(body).toEqual(server.requests[0].body);
    const [event] = JSON.parse(body).events;
    expect(event).toMatchObject({ id: headers["idempotency-key"], level: "error" });
    expect(event.attributes.log).toEqual(readLog(log).events);
  }
});

test.each([
  ["refusing", { status: 401, body: `bad token ${TOKEN}` }, "HTTP 401 (bad token [secret]). Check ECHT_TOKEN", 1],
  ["slow", { silent: true }, "after 4 tries: no answer in 0.1 s", undefined],
  ["down", undefined, "ECONNREFUSED", 0],
])("an echt that is %s gives a clear message, and the log stays", async (_, reply, message, requests) => {
  const ws = new Workspace();
  const log = await writeRun(ws);
  const server = await service(reply);
  const before = readFileSync(log);
  if (!reply) server.close();
  const { exitCode, stderr } = await ws.start(
    ["ship", log, ...(reply?.silent ? ["--timeout", "100"] : [])],
    echt(server),
  );

  expect([exitCode, stderr]).toEqual([3, expect.stringContaining(message)]);
  expect(readFileSync(log)).toEqual(before);
  if (requests !== undefined) expect(server.requests).toHaveLength(requests);
});

test("an empty log is named, and the logs beside it are still shipped", async () => {
  const ws = new Workspace();
  const server = await service();
  await writeRun(ws, { cutOff: true });
  ws.write("runs/0.jsonl", "");
  const { exitCode, stderr } = await ws.start(["ship", "runs"], echt(server));

  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("0.jsonl is empty")]);
  expect(server.requests.map(({ body }) => JSON.parse(body).events[0].attributes.status)).toEqual(["broken"]);
});

test("a halt is one Sentry event, grouped by journey, step and reason, and a pass is none", async () => {
  const ws = new Workspace();
  const server = await service();
  const commit = "c0ffee".padEnd(40, "0");
  const log = await writeRun(ws, { halt: {}, start: { commit } });
  await writeRun(ws);
  const { exitCode, stderr } = await ws.start(["ship", "runs"], { env: { SENTRY_DSN: server.dsn } });

  expect(exitCode, stderr).toBe(0);
  expect(server.requests.map(({ url }) => url)).toEqual([expect.stringMatching(/^\/api\/42\/envelope/)]);
  const { event, attachments } = sentryEnvelope(server.requests[0]);
  const halt = readLog(log).events.at(-2);
  expect(event).toMatchObject({
    fingerprint: ["cuestep", "steps/shop.ts", "2", "postcondition"],
    tags: { run: halt.run, commit },
    breadcrumbs: [{ message: "Step 1: Open the form." }, { message: "Step 2: Save it." }],
  });
  expect(attachments["screenshot.png"]).toEqual(readFileSync(ws.path("runs", halt.shot)));
});

test.each([
  ["refusing", { status: 403 }, "HTTP 403"],
  ["slow", { silent: true }, "no answer in 1 s"],
])("a Sentry that is %s gives a clear message", async (_, reply, message) => {
  const ws = new Workspace();
  const args = ["ship", await writeRun(ws, { halt: {} }), "--sentry-dsn", (await service(reply)).dsn];
  const { exitCode, stderr } = await ws.start([...args, ...(reply.silent ? ["--timeout", "1s"] : [])]);

  expect([exitCode, stderr]).toEqual([3, expect.stringContaining(message)]);
});

function withCap(ws, script) {
  ws.write("bin/cap", `#!/bin/sh\nprintf '%s\\n' "$@" > "$WORKSPACE/cap-args"\n${script}\n`, 0o755);
  return { env: { PATH: `${ws.path("bin")}:${process.env.PATH}` } };
}

test("`share` gives Cap the video, and prints the link", async () => {
  const ws = new Workspace();
  const log = await writeRun(ws, { ...ONE_STEP, dir: ODD_FOLDER, name: `$(touch x) ${HOSTILE}.ts` });
  const cap = withCap(ws, `echo '{"type":"uploaded","id":"abc","link":"https://cap.example/s/abc"}'`);
  const { exitCode, stdout, stderr } = await ws.start(["share", log], cap);

  expect([exitCode, stdout], stderr).toEqual([0, "https://cap.example/s/abc"]);
  const args = ws.read("cap-args").trim().split("\n");
  expect(args).toEqual([
    "upload",
    expect.any(String),
    "--name",
    expect.stringContaining("$(touch x) <script>"),
    "--json",
  ]);
  expect((await probe(args[1])).video.codec_name).toBe("h264");
});

test.each([
  ["refusing", `echo '{"error":"Not signed in"}'; exit 1`, "Not signed in"],
  ["slow", "exec sleep 60", "no answer in 1 s"],
])("a Cap that is %s gives a clear message, and the video stays", async (_, script, message) => {
  const ws = new Workspace();
  const log = await writeRun(ws, ONE_STEP);
  const { exitCode, stderr } = await ws.start(["share", log, "--timeout", "1s"], withCap(ws, script));

  expect([exitCode, stderr]).toEqual([3, expect.stringContaining(message)]);
  expect((await probe(/The file is at (.*)\.$/m.exec(stderr)[1])).video.codec_name).toBe("h264");
  expect(ws.leftovers()).toEqual([]);
});
