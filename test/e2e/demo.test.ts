import { cpSync, existsSync, symlinkSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { APP, FINISHES, pressF5, tkApp } from "../support/apps.js";
import { DEMO_SUBMIT, ROOT, Workspace, expectStatus } from "../support/workspace.js";

test("the demo passes with no key, as `tsx agent.ts demo_submit`", async () => {
  const ws = new Workspace();
  const args = ["tsx", "agent.ts", "demo_submit", "--json", "--runs-dir", ws.path("runs")];
  const result = await ws.finish(execa("npx", args, { cwd: ROOT, env: ws.env, extendEnv: false, reject: false }));

  expectStatus(result, "passed", 0);
  expect(result.stderr).toContain("judge: cues");
  expect(result.stderr).not.toContain("\u001b");
  expect(result.all("choice").map(({ id }) => id)).toEqual(["sign-in", "new-form", "fill", "submit"]);
  expect(result.all("choice")[3].table).toEqual(["submit", "cancel", "already-done", "reobserve", "abstain"]);
  for (const { shot } of result.all("verify")) expect(existsSync(ws.path("runs", shot))).toBe(true);

  const filter = 'select(.event=="halt" or .event=="verify") | {event, step, reason, p, screen}';
  const { stdout } = await execa("jq", ["-c", filter, result.json.runs[0].log], { lines: true });
  expect(JSON.parse(stdout[3])).toEqual({
    event: "verify",
    step: 4,
    reason: null,
    p: 1,
    screen: expect.stringContaining("Item saved"),
  });
});

test("`tsx agent.ts` runs the sources of a checkout whose build is older than they are", async () => {
  const ws = new Workspace();
  for (const name of ["agent.ts", "package.json", "package-lock.json", "scripts", "src", "dist"])
    cpSync(path.join(ROOT, name), ws.path(name), { recursive: true });
  for (const name of ["libexec", "models", "node_modules"]) symlinkSync(path.join(ROOT, name), ws.path(name));
  const command = [path.join(ROOT, "node_modules/.bin/tsx"), "agent.ts"];
  ws.write("dist/cli/main.js", `export const main = () => console.log("the build");`);
  expect((await ws.start([], { command })).stdout).toBe("the build");

  ws.write("src/index.ts", `${ws.read("src/index.ts")}\n`);
  tkApp(ws, FINISHES);
  ws.journey(APP + pressF5());
  expectStatus(await ws.run(["journey.ts"], { command }), "passed", 0);
});

test.each([
  ["sign-in-refused", 1, "postcondition", "wrong user or password", '"Error" is on the screen', "sign_in.py"],
  ["form-never-opens", 2, "postcondition", "All items", '"New item" is not on the screen', "window.py"],
  ["toast-covers-item", 4, "postcondition", "Item saved", '"Blue mug" is not on the screen', "toast.py"],
  ["save-stores-nothing", 4, "check", "Item saved", "items.json", "store.py"],
  ["wrong-price", 4, "postcondition", "8.00", '"8.50" is not on the screen', "item_list.py"],
  ["late-error", 4, "postcondition", "the sync failed", '"Error" is on the screen', "window.py"],
  ["crash-on-save", 4, "app-exited", "New item", "status 70. Its last stderr:", "store.py"],
])(
  "the bug %s halts at step %i with %s, and its prompt names the source",
  async (bug, step, reason, screen, detail, source) => {
    const ws = new Workspace();
    const result = await ws.run([DEMO_SUBMIT], { env: { DEMO_BUG: bug } });

    expectStatus(result, "failed", 1);
    expect(result.halt).toMatchObject({ step, reason });
    expect(result.halt.screen).toContain(screen);
    expect(result.halt.detail).toContain(detail);
    expect(result.stderr).toContain(path.join("runs", result.halt.shot));
    expect(result.stderr).toContain(`--from-step ${step}`);
    expect(ws.leftovers()).toEqual([]);

    const { stdout: prompt } = await ws.start(["prompt"]);
    expect(Buffer.byteLength(prompt)).toBeLessThan(6000);
    expect(/## Where these strings[^#]*/.exec(prompt)[0]).toContain(`demo/${source}`);
  },
);

test("a `once` submit is sent once, though the app answers after settleMs", async () => {
  const result = await new Workspace().run([DEMO_SUBMIT], { env: { DEMO_SAVE_DELAY: "3000" } });

  // The journey's check passes only if exactly one mug was stored.
  expectStatus(result, "passed", 0);
  expect(result.all("act").filter(({ id }) => id === "submit")).toHaveLength(1);
  expect(result.all("verify").at(-1)).toMatchObject({ outcome: "flaky", ok: true });
  expect(result.stderr).toContain("1 flaky");
});

test("a mock run never says passed, even on a broken app", async () => {
  const result = await new Workspace().run([DEMO_SUBMIT, "--mock"], { env: { DEMO_BUG: "save-stores-nothing" } });

  expectStatus(result, "unverified", 0);
  expect(result.stderr).toContain("judge: mock");
  expect(result.stderr + result.stdout).not.toMatch(/passed/i);
  expect(result.all("verify").map(({ p }) => p)).toEqual([null, null, null, null]);
});
