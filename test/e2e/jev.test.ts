import { expect, test } from "vitest";
import { APP, FINISHES, pressF5, tkApp } from "../support/apps.js";
import { API_KEY, jevServer, picks, scores } from "../support/jev-server.js";
import { Workspace, expectStatus } from "../support/workspace.js";

async function runWith(replies, { args = [], app = FINISHES, closed = false } = {}) {
  const ws = new Workspace();
  const jev = await jevServer(...replies);
  if (closed) jev.close();
  tkApp(ws, app);
  ws.journey(APP + pressF5("settleMs: 600, tries: 2"));
  const result = await ws.run(["journey.ts", ...args], { env: { ...jev.env, TYPESAFE_LOG_LEVEL: "debug" } });
  expect(result.stderr).toContain("judge: jev");
  expect(result.stderr + result.stdout + JSON.stringify(result.events)).not.toContain(API_KEY);
  return { ...result, requests: jev.requests };
}

test("confidence 0.5 and a score of 0.6 pass, with screen text in the state only", async () => {
  const result = await runWith([picks("go", 0.5), scores(0.6)]);

  expectStatus(result, "passed", 0);
  const [pick, score] = result.requests;
  expect(pick).toMatchObject({ url: "/v1/systemone", authorization: `Bearer ${API_KEY}` });
  expect(Object.keys(pick.body.questions.pick.criteria)).toEqual(["go", "already-done", "reobserve", "abstain"]);
  expect(pick.body.state.screen).toContain("Ready to go");
  expect(JSON.stringify(pick.body.questions)).not.toContain("Ready to go");
  expect(score.body.questions.done.type).toBe("noul");
  expect(score.body.state.cues).toEqual([{ cue: "Job finished", should_be_present: true, present: true }]);
  expect(result.events.at(-1).usage).toEqual({ calls: 2, input_tokens: 200, output_tokens: 6 });
});

test.each([
  ["an unknown id", picks("rm-rf"), "unknown-id"],
  ["confidence 0.49", picks("go", 0.49), "low-confidence"],
  ["abstain", picks("abstain"), "abstain"],
])("%s halts before any action", async (_, reply, reason) => {
  const result = await runWith([reply]);

  expectStatus(result, "failed", 1);
  expect(result.halt).toMatchObject({ step: 1, reason, screen: expect.stringContaining("Ready to go") });
  expect(result.all("act")).toEqual([]);
});

test("a score of 0.59 tries again, then halts", async () => {
  const result = await runWith([picks("go"), scores(0.59), picks("reobserve"), scores(0.59)]);

  expectStatus(result, "failed", 1);
  expect(result.halt).toMatchObject({ reason: "postcondition", p: 0.59 });
  expect(result.all("verify").map(({ ok }) => ok)).toEqual([false, false]);
});

test("already-done is verified, and reobserve does nothing", async () => {
  const result = await runWith([picks("already-done"), scores(0.1), picks("reobserve"), scores(0.1)]);

  expectStatus(result, "failed", 1);
  expect(result.all("act").map(({ actions }) => actions)).toEqual([[], []]);
  expect(result.halt.screen).toContain("Ready to go");
});

test("already-done passes on a screen that shows it", async () => {
  expectStatus(await runWith([picks("already-done"), scores(0.9)], { app: `say("Job finished")` }), "passed", 0);
});

test("a 429 is retried", async () => {
  const result = await runWith([{ status: 429, headers: { "retry-after": "0" }, raw: "{}" }, picks("go"), scores(1)]);

  expectStatus(result, "passed", 0);
  expect(result.requests).toHaveLength(3);
});

test.each([
  ["401", { status: 401, raw: `{"error":"bad key ${API_KEY}"}` }, /401.*TYPESAFE_API_KEY/, 1],
  ["500", { status: 500, raw: "oops" }, /500 oops/, 3],
  ["a page that is not JSON", { raw: "<html>" }, /malformed/, 1],
  ["an answer of the wrong kind", scores(1), /malformed.*choice/, 1],
  ["a confidence of 7", picks("go", 7), /malformed.*confidence/, 1],
])("%s makes the run broken", async (_, reply, detail, requests) => {
  const result = await runWith([reply]);

  expectStatus(result, "broken", 3);
  expect(result.halt).toMatchObject({ reason: "judge-error", detail: expect.stringMatching(detail) });
  expect(result.requests).toHaveLength(requests);
});

test.each([
  ["no answer", { silent: true }],
  ["a Retry-After of a minute", { status: 429, headers: { "retry-after": "60" }, raw: "{}" }],
])("%s ends at the judge's time limit", async (_, reply) => {
  const result = await runWith([reply], { args: ["--judge-timeout", "700"] });

  expectStatus(result, "broken", 3);
  expect(result.halt).toMatchObject({ reason: "judge-error", detail: expect.stringContaining("no answer in 0.7 s") });
});

test("a judge that is down is not swapped for another", async () => {
  const result = await runWith([picks("go")], { closed: true });

  expectStatus(result, "broken", 3);
  expect(result.halt.detail).toContain("could not be reached");
});
