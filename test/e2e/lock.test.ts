import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { APP, stepsOf, tkApp } from "../support/apps.js";
import { jevServer, picks, scores } from "../support/jev-server.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const SHOWS_A_TIME = `tk.Label(root, text="Started at %d" % time.time_ns()).pack(pady=10)
entry = tk.Entry(root, show="*")
entry.pack()
entry.focus_set()
on("<Return>", lambda: (say(os.environ.get("SAYS", "Job finished")), tk.Label(root, text=entry.get()).pack(), entry.destroy()))`;

test("a locked rerun makes no judge call, and a later bug or edit still halts", async () => {
  const ws = new Workspace();
  tkApp(ws, SHOWS_A_TIME);
  const journey = (actions) =>
    ws.journey(APP + stepsOf([actions, `"Job finished"`, "volatile: [/Started at.*/], settleMs: 1000"]));
  journey(`typeText("$pw\\n")`);
  const jev = await jevServer(picks("go", 0.8), scores(0.9), scores(0.1));
  const secret = { CUESTEP_SECRET_PW: "marmalade-walrus" };
  const run = (flag, env = {}) => ws.run(["journey.ts", flag], { env: { ...secret, ...env } });

  expect((await run("--frozen")).halt).toMatchObject({
    reason: "stale-lock",
    detail: expect.stringContaining("no lockfile"),
  });
  expect(existsSync(ws.path("journey.lock.json"))).toBe(false);
  expectStatus(await run("--lock", jev.env), "passed", 0);
  const lockfile = ws.read("journey.lock.json");
  expect(JSON.parse(lockfile)).toMatchObject({
    version: 1,
    judge: "jev",
    steps: [{ answers: [{ id: "go" }, { p: 0.9 }] }],
  });
  expect(lockfile).not.toMatch(/marmalade|Started at/);

  for (const again of [await run("--lock", jev.env), await run("--frozen")]) {
    expectStatus(again, "passed", 0);
    expect(again.events.at(-1).usage.calls).toBe(0);
    expect(again.stderr).toContain("judge: jev");
  }
  expect(jev.requests).toHaveLength(2);

  const bug = { SAYS: "Job finished with errors" };
  const frozen = await run("--frozen", { ...jev.env, ...bug });
  expectStatus(frozen, "failed", 1);
  expect(frozen.halt).toMatchObject({
    reason: "stale-lock",
    detail: expect.stringContaining("- Job finished\n+ Job finished with errors"),
  });
  expect(jev.requests).toHaveLength(2);
  expect((await run("--lock", bug)).halt).toMatchObject({
    reason: "judge-error",
    detail: expect.stringContaining("TYPESAFE_API_KEY"),
  });
  expect((await run("--lock", { ...jev.env, ...bug })).halt).toMatchObject({ reason: "postcondition", p: 0.1 });
  expect(ws.read("journey.lock.json")).toBe(lockfile);

  journey(`typeText("$pw"), press("enter")`);
  expect((await run("--frozen")).halt.detail).toContain("has changed");
});
