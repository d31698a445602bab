import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { launch } from "../../../src/api.js";
import { absent, click, goTo, press, setChecked, typeText } from "../../../src/index.js";
import { statOf } from "../../../src/process/stat.js";
import { foreignDisplay } from "../../support/display.js";
import { freePort, serve } from "../../support/loopback.js";
import { SMALL, servePages, webJourney } from "../../support/web.js";
import { CUESTEP, Workspace, expectStatus } from "../../support/workspace.js";

const WELCOME = [["Look.", "", '"Welcome home"']];
const run = (ws, more = [], options = {}) => ws.run(["journey.ts", ...SMALL, ...more], options);

/** Chromium writes over its children's arguments and environment, so the workspace does not know them. */
function descendantsOf(pid) {
  const lists = readdirSync(`/proc/${pid}/task`).map((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, "utf8"),
  );
  return (lists.join(" ").match(/\d+/g) ?? []).map(Number).flatMap((child) => [child, ...descendantsOf(child)]);
}

function renderersOf(pid) {
  return descendantsOf(pid).filter((each) => readFileSync(`/proc/${each}/cmdline`, "utf8").includes("--type=renderer"));
}

test("what the page has but does not show meets no cue, and what it shows is not absent", async () => {
  const url = await servePages({
    "/": `<h1>Welcome home</h1>
<p style="opacity: 0">Faded away</p> <p style="color: white">White on white</p> <p hidden>Hidden text</p>
<div style="height: 40px; overflow: hidden"><p style="margin-top: 60px">Clipped off <button>Clipped button</button></p></div>
<div style="position: relative"><button>Covered button</button>
  <div style="position: absolute; inset: -4px; background: navy; color: white">Special offer for everyone today</div></div>
<p><button style="opacity: 0">Ghost button</button></p>
<p>Total 18.50 <label><input type="checkbox"> Remind me</label> <input type="password" aria-label="PIN" value="sesame">
<p><canvas id="art" height="40"></canvas> <span aria-hidden="true">Quiet failure</span>
<p style="width: 150px"><button>Pay</button> Payment Refused</p>
<p><button onclick="box.showModal()">Open it</button></p>
<dialog id="box" style="margin-top: 600px">Please confirm</dialog>
<p style="margin-top: 900px">Below the fold <button>Far button</button></p>
<script>const pen = art.getContext("2d"); pen.font = "20px sans-serif"; pen.fillText("Painted warning", 4, 28)</script>`,
  });
  const app = await launch({ url, size: "1000x720", settleMs: 250 });
  onTestFinished(() => app.close());
  const untrue = [
    ...["Faded away", "White on white", "Hidden text", "Clipped off", "Below the fold", "8.50"],
    ...["Clipped", "Covered", "Ghost", "Far"].map((name) => ({ role: "button", name: `${name} button` })),
    ...[
      { role: "checkbox", name: "Remind me", checked: true },
      { role: "textbox", name: "PIN", value: "sesame" },
    ],
    ...[absent("Painted warning"), absent("Quiet failure"), absent("Payment Refused"), absent({ role: "checkbox" })],
  ];
  const outcomeOf = (...cues) =>
    app.expect(...cues).then(
      () => "met",
      ({ reason, message }) => (reason === "postcondition" ? "unmet" : message),
    );

  expect(
    await outcomeOf("Welcome home", "Painted warning", "Payment Refused", {
      role: "checkbox",
      name: "Remind me",
      checked: false,
    }),
  ).toBe("met");
  for (const cue of untrue) expect(await outcomeOf(cue), JSON.stringify(cue)).toBe("unmet");
  await app.do(click("Open it"));
  await expect.poll(() => outcomeOf({ role: "dialog" }), { timeout: 20_000 }).toBe("met");
  await expect(app.expect(absent({ role: "checkbox" }))).rejects.toThrow(
    "a modal dialog keeps the rest of the page out",
  );
  await app.do(press("Escape"));
  await expect(app.do(goTo("file:///etc/hostname"))).rejects.toThrow("goTo() takes an http or https URL");
});

test("beside a spinner, a tick passes only if it and its message last, and a typed line is read as it ends up", async () => {
  const url = await servePages({
    "/": `<style>@keyframes turn { to { rotate: 360deg } }</style>
<p style="width: 16px; height: 16px; border-top: 3px solid; animation: turn 1s linear infinite"></p>
<p><label><input type="checkbox" onchange="say('Kept for good')"> Keep</label>
<p><label><input type="checkbox" onchange="say('Stored now'); soon(() => say('Disk full'))"> Store</label>
<p><label><input type="checkbox" onchange="say('Sent off'); soon(() => (this.checked = false))"> Send</label>
<form onsubmit="say('Hello ' + who.value); return false"><input id="who" aria-label="Name" autofocus></form>
<p id="out"></p>
<script>const say = (text) => (out.textContent = text), soon = requestAnimationFrame.bind(window)</script>`,
  });
  const app = await launch({ url, size: "1000x720", settleMs: 1500 });
  onTestFinished(() => app.close());

  await app.do(typeText("Ada Lovelace\n"));
  await app.expect("Hello Ada Lovelace");
  await app.do(setChecked("Keep", true));
  await app.expect("Kept for good");
  await app.do(setChecked("Store", true));
  await expect(app.expect("Stored now")).rejects.toMatchObject({ reason: "postcondition" });
  await expect(app.do(setChecked("Send", true))).rejects.toThrow("was clicked");
});

test("a missing browser, a dead URL and a port that is taken each break the run, and say why", async () => {
  const ws = new Workspace();
  const dead = `http://127.0.0.1:${await freePort()}/`;
  webJourney(ws, { url: `${dead}?key=hunter2` }, WELCOME);
  webJourney(ws, { url: await servePages({ "/": "Welcome home" }), command: ["sleep", "60"] }, WELCOME, "taken.ts");
  const missing = await run(ws, [], { env: { CUESTEP_BROWSER: "no-such-browser" } });
  const others = await run(ws, ["taken.ts"]);

  expectStatus(missing, "broken", 3);
  expect(missing.halt.detail).toBe("The browser that CUESTEP_BROWSER names, no-such-browser, is not on the PATH.");
  expectStatus(others, "broken", 3);
  expect(others.json.runs.map(({ halt }) => halt.detail)).toEqual([
    expect.stringContaining(`${dead} could not be opened: ERR_CONNECTION_REFUSED. Nothing is listening there.`),
    expect.stringContaining("another program is listening at 127.0.0.1"),
  ]);
  expect(JSON.stringify(others.events)).not.toContain("hunter2");
  expect(ws.leftovers()).toEqual([]);
});

test("a crashed page breaks the run, and a killed run leaves no browser", async () => {
  const ws = new Workspace();
  const url = await servePages({ "/": "Welcome home" });
  webJourney(ws, { url }, [...WELCOME, ["Wait.", "", '"Never there"', "settleMs: 60000"]]);
  const crashing = ws.start(["journey.ts", ...SMALL, "--json"]);
  await ws.untilEvent("verify");
  for (const pid of renderersOf(crashing.pid)) process.kill(pid, "SIGKILL");
  const result = await ws.finish(crashing);

  expectStatus(result, "broken", 3);
  expect(result.halt).toMatchObject({ step: 2, reason: "desktop-error", detail: `The page ${url}/ has crashed.` });

  const killed = ws.start(["journey.ts", ...SMALL]);
  await expect.poll(() => renderersOf(killed.pid), { timeout: 60_000 }).not.toEqual([]);
  const started = descendantsOf(killed.pid);
  killed.kill("SIGKILL");
  await expect.poll(() => started.filter(statOf), { timeout: 20_000 }).toEqual([]);
  await expect.poll(() => ws.leftovers(), { timeout: 20_000 }).toEqual([]);
});

test("`auth` saves a person's sign-in for their eyes only, and a filmed journey starts from it", async () => {
  const ws = new Workspace();
  let hasStored = false;
  const url = await serve((request, response) => {
    hasStored ||= request.url === "/stored";
    const isIn = request.headers.cookie === "session=open";
    const signIn = `<script>localStorage.name = "Ada"; fetch("/stored")</script>`;
    const home = `<h1>${isIn ? "Welcome home" : "Stranger"} <script>document.write(localStorage.name)</script></h1>`;
    response.writeHead(200, {
      "content-type": "text/html",
      ...(request.url === "/in" && { "set-cookie": "session=open; HttpOnly" }),
    });
    response.end(request.url === "/in" ? signIn : home);
  });
  const noScreen = await ws.start(["auth", url]);
  const env = { ...ws.env, DISPLAY: await foreignDisplay(ws) };
  const signing = execa(CUESTEP[0], [CUESTEP[1], "auth", `${url}/in`, "-o", "ada"], {
    cwd: ws.dir,
    env,
    extendEnv: false,
  });
  await expect.poll(() => hasStored, { timeout: 60_000 }).toBe(true);
  signing.stdin.end("\n");
  await signing;
  webJourney(ws, { url, home: "ada" }, [["Look.", "", '"Welcome home Ada"']]);
  const result = await run(ws, ["--record"]);

  expect(noScreen).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("There is no display") });
  expect(["ada", "ada/browser-state.json"].map((file) => statSync(ws.path(file)).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(existsSync(ws.path("homes", new URL(url).host.replace(":", "-")))).toBe(false);
  expectStatus(result, "passed", 0);
  expect(readFileSync(path.join(ws.path("runs"), result.all("recording")[0].video)).length).toBeGreaterThan(1000);
});

test("`init --url` writes a journey that passes", async () => {
  const ws = new Workspace();
  const url = await servePages({ "/": "<h1>Welcome home</h1><p>Your orders are below</p>" });
  const { exitCode, stderr } = await ws.start(["init", "--url", url, ...SMALL]);

  expect(exitCode, stderr).toBe(0);
  expect(ws.read("steps/site_opens.ts")).toContain(`App({ url: "${url}/" })`);
  expect(ws.read(".github/workflows/journeys.yml")).not.toContain("xvfb");
  expectStatus(await ws.run(["site_opens", ...SMALL]), "passed", 0);
});
