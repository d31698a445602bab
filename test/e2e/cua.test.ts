import { cpSync, readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { APP, FINISHES, stepsOf, tkApp } from "../support/apps.js";
import { FakeHost } from "../support/box.js";
import { EDITOR, conformance, eventually, launchDesktop } from "../support/conformance.js";
import { CuaHost } from "../support/cua-server.js";
import { serve } from "../support/loopback.js";
import { Network } from "../support/network.js";
import { behindSsh } from "../support/sshd.js";
import { DEMO_SUBMIT, ROOT, Workspace, expectStatus } from "../support/workspace.js";
import { LIBRARY_JOURNEY } from "./library/faults.js";

const signal = new AbortController().signal;
let host;
beforeAll(async () => void (host = await CuaHost.start()), 300_000);
afterAll(() => host?.stop());

describe("the Cua driver", () => conformance(() => ({ cua: host.url })));

test("the demo passes unchanged, is recorded, and leaves nothing on the desktop", async () => {
  const ws = new Workspace();
  const result = await ws.run([DEMO_SUBMIT, "--cua", host.url, "--record"]);

  expectStatus(result, "passed", 0);
  expect(result.all("choice").map(({ id }) => id)).toEqual(["sign-in", "new-form", "fill", "submit"]);
  expect(result.events.at(-1).warnings).toEqual([]);
  expect(statSync(ws.path("runs", result.all("recording")[0].video)).size).toBeGreaterThan(10_000);
  await eventually(() => [...ws.leftovers(), ...host.leftovers()]).toEqual([]);
});

test("the tree is read through the relay", async () => {
  const ws = new Workspace();
  const result = await ws.run([LIBRARY_JOURNEY, "--strict", "--cua", host.url], { env: { TOOLKIT: "qt5" } });

  expectStatus(result, "passed", 0);
  await eventually(() => [...ws.leftovers(), ...host.leftovers()]).toEqual([]);
});

test("`box run` over ssh halts on the bug that only a check can see, and brings the log and video back", async () => {
  const box = new FakeHost(host.port);
  await behindSsh(box);
  const steps = "my $(steps) 'here'";
  cpSync(path.join(ROOT, "steps"), box.path("project", steps), { recursive: true });
  cpSync(path.join(ROOT, "demo"), box.path("project/demo"), { recursive: true });
  const journey = box.path("project", steps, "demo_submit.ts");
  const result = await box.finish(box.box(["run", journey, "--env", "DEMO_BUG=save-stores-nothing", "--json"]));

  expectStatus(result, "failed", 1);
  expect(result.halt).toMatchObject({ step: 4, reason: "check" });
  expect(path.dirname(result.json.runs[0].log)).toBe(box.path("project/runs"));
  for (const file of [result.halt.shot, result.all("recording")[0].video]) {
    expect(statSync(box.path("project/runs", file)).size).toBeGreaterThan(5000);
  }
  expect(result.stderr).toMatch(/cuestep box run 'my .*demo_submit.ts' --from-step 4 --host my-box/);
  const { stdout: prompt } = await box.start(["prompt", result.json.runs[0].log]);
  expect(prompt).toMatch(/box run 'my .*demo_submit.ts' --host my-box[^\n]*--name \S+\n/);
  expect(box.jobs()).toEqual([]);
});

test("connections that drop with an answer on its way neither lose a key nor repeat one", async () => {
  const network = await Network.to(host.port);
  onTestFinished(() => network.close());
  const { ws, desktop } = await launchDesktop({ cua: network.url }, EDITOR);
  const before = network.connections;
  const words = ["one ", "два ", "three ", "四 ", "five"];
  for (const word of words) {
    let isCut = false;
    network.losesAnswer = () => !isCut && (isCut = true);
    await desktop.input.type(word, signal);
  }
  await desktop.input.press("F5", signal);

  await eventually(() => ws.read("typed")).toBe(words.join(""));
  expect(network.connections - before).toBeGreaterThanOrEqual(words.length * 2);
  await desktop.close();
});

test("an app that is kept is resumed with its state, and `stop` ends it", async () => {
  const { ws, desktop } = await launchDesktop({ cua: host.url, keep: true }, EDITOR);
  await desktop.input.type("kept", signal);
  await desktop.close();
  ws.journey(APP + stepsOf(["", '"Never run"'], ['press("F5")', '"Job finished"']));

  expectStatus(await ws.run(["journey.ts", "--cua", host.url, "--from-step", "2"]), "passed", 0);
  expect(ws.read("typed")).toBe("kept");
  expect((await ws.start(["stop", host.url])).exitCode).toBe(0);
  await eventually(() => [...ws.leftovers(), ...host.leftovers()]).toEqual([]);
});

test("a server that is killed in mid-step breaks the run, and the app does not outlive it", async () => {
  const ws = new Workspace();
  tkApp(ws);
  ws.journey(APP + stepsOf(['press("F5")', '"Job finished"', "settleMs: 600000"]));
  const running = ws.start(["journey.ts", "--cua", host.url, "--json"]);
  await ws.untilEvent("act");
  await host.killServer();
  const result = await ws.finish(running);

  expectStatus(result, "broken", 3);
  expect(result.halt).toMatchObject({ step: 1, reason: "desktop-error" });
  expect(result.halt.detail).toBe(`The Cua server at ${host.url} went away, and did not come back in 8 s.`);
  await eventually(() => [...ws.leftovers(), ...host.leftovers()]).toEqual([]);
});

test("a wrong key is refused, the right one works, and neither it nor a secret is in any argv or log", async () => {
  const key = "sk-the-right-key-0123";
  const secret = "tr0ub4dor-and-more";
  // Stands in for Cua's cloud, which the server asks about each key.
  const cloud = await serve((request, response) => {
    response.writeHead(request.headers.authorization === `Bearer ${key}` ? 200 : 401).end("yes");
  });
  await host.killServer();
  await host.startServer({ CONTAINER_NAME: "box", CUA_BASE_URL_AUTH: cloud });
  const ws = new Workspace();
  tkApp(
    ws,
    `${FINISHES}
entry = tk.Entry(root, show="*")
entry.pack()
entry.focus_set()
on("<Return>", lambda: open("seen", "w").write(entry.get() + os.environ.get("CUA_API_KEY", "")))`,
  );
  ws.journey(APP + stepsOf(['typeText("$word\\n"), press("F5")', '"Job finished"']));
  const withKey = (CUA_API_KEY) => ({ env: { CUA_API_KEY, CUA_CONTAINER_NAME: "box", CUESTEP_SECRET_WORD: secret } });

  const refused = await ws.run(["journey.ts", "--cua", host.url], withKey("sk-a-wrong-key-01234"));
  expectStatus(refused, "broken", 3);
  expect(refused.halt.detail).toContain("refused the key (Authentication failed). Check CUA_API_KEY");

  const argvs = new Set();
  const timer = setInterval(() => allArgvs().forEach((argv) => argvs.add(argv)), 50);
  const passed = await ws.run(["journey.ts", "--cua", host.url], withKey(key)).finally(() => clearInterval(timer));
  expectStatus(passed, "passed", 0);
  expect(ws.read("seen")).toBe(secret);
  const ours = [...argvs, passed.stdout, passed.stderr, readFileSync(passed.json.runs[0].log, "utf8")].join("\n");
  expect(ours).toContain("app.py");
  expect(ours).not.toContain(key);
  expect(ours + host.log()).not.toContain(secret);
});

function allArgvs() {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      return /^\d+$/.test(pid) ? [readFileSync(`/proc/${pid}/cmdline`, "utf8")] : [];
    } catch {
      return [];
    }
  });
}
