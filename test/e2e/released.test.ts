import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readLog } from "../../src/log/index.js";
import { Workspace, expectStatus } from "../support/workspace.js";

// The lockfile and the log in this folder were made by the release ecbf9ae. Never make them again.
const RELEASED = `${import.meta.dirname}/released`;

test("a step file, a lockfile and a log of the first release work unchanged", async () => {
  const ws = new Workspace();
  cpSync(RELEASED, ws.dir, { recursive: true });
  const result = await ws.run(["journey.ts", "--frozen", "--strict"]);
  const old = readLog(ws.path("run.jsonl"));
  const stepsIn = (events) =>
    events.flatMap(({ event, actions, cues }) =>
      event === "act" ? [actions] : event === "verify" ? [cues.map(({ cue, want, seen }) => [cue, want, seen])] : [],
    );

  expectStatus(result, "passed", 0);
  expect(ws.read("journey.lock.json")).toBe(readFileSync(`${RELEASED}/journey.lock.json`, "utf8"));
  expect(old).toMatchObject({ status: "passed", events: { length: result.events.length } });
  expect(stepsIn(result.events)).toEqual(stepsIn(old.events));
  expect((await ws.start(["report", "run.jsonl", "--check", "-o", "report.html"])).exitCode).toBe(0);
  expect(ws.read("report.html")).toContain("Order a mug.");
});
