import { expect, test } from "vitest";
import { cycle } from "../../src/cycle/cycle.js";

const halt = (step = 2, reason = "postcondition") => ({ status: "failed", halt: { step, reason } });
const PASS = { status: "passed" };
const OK = { stdout: "", stderr: "", file: "out.log" };
const FAILS = { ...OK, fault: { kind: "failed", text: "exited with status 1" } };

/** A cycle whose runs end like these, in order. It gives how it stopped and all that it did. */
async function play(runs, { changes = true, cost = 0, totals, tamperedAfter, stages = {}, doubt } = {}) {
  const did = [];
  const chain = { cost: 0, runs: [], rounds: [], warnings: [] };
  const note = (what, result) => {
    did.push(what);
    return result;
  };
  const stop = await cycle(
    {
      limits: { rounds: 2, cost: totals ? 9 : 1 },
      changes: {
        any: changes,
        reset() {},
        during: (turn, onChanged) => turn().finally(() => onChanged(changes ? ["a"] : [])),
      },
      run: async () => note("run", { run: `run-${did.length}`, ...runs.shift() }),
      resume: async () => undefined,
      doubt: () => doubt,
      handoff: () => "ME",
      prompt: async () => ({ text: "", file: "" }),
      agent: async () =>
        note("agent", {
          ...OK,
          stdout: JSON.stringify({
            is_error: false,
            total_cost_usd: totals?.shift() ?? cost,
            session_id: totals && "s",
          }),
        }),
      stage: async (name) => note(name, stages[name] ?? OK),
      tampered: async () => (did.length > 1 && did.at(-1) === tamperedAfter ? ["steps/a.ts"] : []),
      commit: async () => note("commit"),
    },
    chain,
  ).catch((error) => error);
  return totals ? chain : `${did.join(" ")}: ${stop.reason}`;
}

const ROUND = "agent test commit release install run";

test.each([
  ["nothing halts", [PASS], {}, "run: passed"],
  ["the second round fixes it", [halt(), halt(3), PASS], {}, `run ${ROUND} ${ROUND}: fixed`],
  ["no round fixes it", [halt(), halt(), halt()], {}, `run ${ROUND} ${ROUND}: max-rounds`],
  ["the money is spent", [halt(), halt()], { cost: 1 }, `run ${ROUND}: max-cost`],
  ["it passes with no change", [halt(), PASS], { changes: false }, "run agent run: unproved"],
  ["the pass did not try the step", [halt(), PASS], { doubt: "Already done." }, `run ${ROUND}: unproved`],
  ["the rerun is broken", [halt(), { status: "broken" }], {}, `run ${ROUND}: handoff`],
  ["the tests never pass", [halt()], { stages: { test: FAILS } }, "run agent test agent test: tests-failed"],
  ["the release fails", [halt()], { stages: { release: FAILS } }, "run agent test commit release: release-failed"],
  [
    "the install fails",
    [halt()],
    { stages: { install: FAILS } },
    "run agent test commit release install: install-failed",
  ],
  ["the tests change a step file", [halt()], { tamperedAfter: "test" }, "run agent test: tampered"],
  [
    "the install changes a step file",
    [halt()],
    { tamperedAfter: "install" },
    "run agent test commit release install: tampered",
  ],
  ["the app changes a step file", [halt(), PASS], { tamperedAfter: "run" }, `run ${ROUND}: tampered`],
])("when %s", async (_, runs, options, story) => {
  expect(await play(runs, options)).toBe(story);
});

test.each([
  ["goes on from its total", [1.7, 3.4], [1.7, 1.7]],
  ["has started again from nothing", [1.7, 0.5], [1.7, 0.5]],
])("a session that %s is counted once", async (_, totals, costs) => {
  const { cost, rounds } = await play([halt(), halt(), halt()], { totals });

  expect(rounds.map(({ agent }) => agent.cost)).toEqual(costs);
  expect(cost).toBeCloseTo(costs[0] + costs[1]);
});
