import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { APP, FINISHES, pressF5, stepsOf, tkApp } from "../support/apps.js";
import { TK, eventually, screenAndInput } from "../support/conformance.js";
import { VNC_PASSWORD, VncHost } from "../support/vnc-server.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const SECRET = { CUESTEP_SECRET_VNC_PASSWORD: VNC_PASSWORD };
/** With no window manager, the app places itself and takes the keyboard. */
const PLACED = `root.geometry("+0+0")
root.wait_visibility()
globals().get("text", root).focus_force()
root.after(50, lambda: record("shown", "yes"))`;

async function hostOf(ws, body) {
  const host = await VncHost.start();
  onTestFinished(() => host.stop());
  host.run([tkApp(ws, `${body}\n${PLACED}`)], { WORKSPACE: ws.dir });
  await eventually(() => ws.read("shown")).toBe("yes");
  return host;
}

describe("the VNC driver", () => {
  let host;
  const appOf = async (ws, body) => void (host = await hostOf(ws, body));
  const secrets = new Map([["vnc_password", VNC_PASSWORD]]);
  screenAndInput(() => ({ vnc: host.address }), { ...TK, appOf, secrets, window: { width: 1440, height: 1080 } });
});

test("a journey passes across a change of the screen's size, and cannot see the app's files", async () => {
  const ws = new Workspace();
  const host = await hostOf(
    ws,
    `${FINISHES}\non("<F6>", lambda: (os.system("xrandr -s 1680x1050"), root.geometry("+1200+600"), say("Moved away")))`,
  );
  const check = 'check: checkFile({ path: "~/gone.txt", exists: false }), settleMs: 100';
  ws.journey(stepsOf(['press("F5")', '"Job finished"'], ['press("F6")', '"Moved away"'], ["", '"Moved away"', check]));
  const result = await ws.run(["journey.ts", "--vnc", host.address, "--record"], { env: SECRET });

  expect(result.halt).toMatchObject({ step: 3, reason: "check", detail: expect.stringContaining("another machine") });
  expect(result.events.at(-1).warnings).toEqual([]);
  const { stdout } = await execa("ffprobe", [
    "-v",
    "error",
    "-show_entries",
    "stream=width",
    ws.path("runs", result.all("recording")[0].video),
  ]);
  expect(stdout).toContain("width=1440");
  expect(ws.leftovers().filter((each) => !each.includes("app.py"))).toEqual([]);
});

test("a wrong password, a missing one and a server that dies each give a broken run, and no key is sent twice", async () => {
  const ws = new Workspace();
  const host = await hostOf(ws, 'on("<F5>", lambda: record("keys", "x"))');
  ws.journey(pressF5("settleMs: 60_000"));
  const args = ["journey.ts", "--vnc", host.address, "--json"];
  const expectBroken = (result, why) => {
    expectStatus(result, "broken", 3);
    expect(result.halt).toMatchObject({ reason: "desktop-error", detail: expect.stringMatching(why) });
  };

  expectBroken(await ws.run(args, { env: { CUESTEP_SECRET_VNC_PASSWORD: "mistaken" } }), /refused the password/);
  expectBroken(await ws.run(args), /wants a password.*CUESTEP_SECRET_VNC_PASSWORD/);
  const running = ws.start(args, { env: SECRET });
  await eventually(() => ws.read("keys")).toBe("x");
  host.server.kill();
  expectBroken(await ws.finish(running), /closed the connection|could not be reached/);
  expect(ws.read("keys")).toBe("x");
});

test("all that a VNC desktop cannot do is refused before the run", async () => {
  const ws = new Workspace();
  const actions =
    'restart(), focus("Notes"), click({ role: "button", name: "Go" }), click({ x: 1, y: 1, relativeTo: "window" })';
  const cues =
    '{ title: "Probe" }, { clipboard: "a" }, absent({ notification: "b" }), { tray: true }, { role: "tab" }, "Plain"';
  ws.journey(APP + stepsOf([actions, cues], ['press("F5")', "", "exits: true"]));
  const { exitCode, stderr } = await ws.start(["journey.ts", "--vnc", "127.0.0.1:5900"]);

  expect([exitCode, stderr.match(/: that desktop /g).length], stderr).toEqual([2, 10]);
  expect(stderr).not.toContain("Plain");
});
