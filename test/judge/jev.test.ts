import { expect, onTestFinished, test, vi } from "vitest";
import { createJudge } from "../../src/judge/jev.js";
import { jevServer, scores } from "../support/jev-server.js";

test("an answer that comes after the SDK's own 10 s is waited for, from the model that is named", async () => {
  const { env, requests } = await jevServer({ ...scores(0.9), afterMs: 10_500 });
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const judge = createJudge({ timeoutMs: 60_000, mask: String, model: "jev-small" });

  expect(await judge.score({ done: "Done.", screen: "", cues: [] }, new AbortController().signal)).toBe(0.9);
  expect(requests.map(({ body }) => body.model)).toEqual(["jev-small"]);
});
