import { statSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { APP, pressF5, tkApp } from "../support/apps.js";
import { repository } from "../support/repository.js";
import { Workspace } from "../support/workspace.js";

async function doctor(ws, args, env) {
  const { exitCode, stdout } = await ws.start(["doctor", "--json", ...args], { env });
  return { exitCode, stdout, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

test("`doctor` passes this machine, having started a desktop and read some text", async () => {
  const ws = new Workspace();
  const ok = { status: "ok" };

  expect(await doctor(ws, [])).toMatchObject({
    exitCode: 0,
    desktop: ok,
    "accessibility bus": ok,
    reader: ok,
    libass: ok,
    "language eng": ok,
  });
  expect(ws.leftovers()).toEqual([]);
});

test("`doctor` names each fault with the command that mends it, and shows no key", async () => {
  const ws = new Workspace();
  const secret = ws.write("it's here/pin", "0420-secret", 0o644);
  const env = { PATH: ws.path("tmp"), TYPESAFE_API_KEY: '"ts-quoted-key"' };
  const found = await doctor(ws, ["--secrets-dir", "it's here", "--lang", "eng+deu"], env);

  expect(found).toMatchObject({
    exitCode: 1,
    Xvfb: { status: "fail", fix: "sudo apt-get install xvfb" },
    libass: { status: "warn", fix: "sudo apt-get install ffmpeg" },
    "language deu": { status: "fail", fix: "npm install @tesseract.js-data/deu" },
    TYPESAFE_API_KEY: { status: "fail" },
  });
  expect(found.stdout).not.toMatch(/ts-quoted-key|0420/);
  await execa("sh", ["-c", found["secret pin"].fix], { cwd: ws.dir });
  expect(statSync(secret).mode & 0o777).toBe(0o600);
});

test("--watch reruns when the step file or the built app changes, outlives a bad step file, and ends cleanly", async () => {
  const ws = new Workspace();
  const app = (text) => tkApp(ws, `on("<F5>", lambda: say("${text}"))\nrecord("app.log", "started")`, "build/app.py");
  const journey = (steps) => ws.journey(`${APP.replace("./", "./build/")}\n${steps}`);
  app("Job refused");
  journey("export const STEPS = [];");
  repository(ws, "/build\n*.log\n");
  const running = ws.start(["run", "journey.ts", "--watch", "--size", "800x500"]);
  let said = "";
  running.stderr.on("data", (chunk) => (said += chunk));
  const story = () => said.match(/^(error|failed|passed|Watching|Changed: \S+)/gm)?.join(", ");
  const until = (text) => expect.poll(story, { timeout: 60_000 }).toBe(text);

  await until("error, Watching");
  journey(pressF5("tries: 1, settleMs: 700"));
  await until("error, Watching, Changed: journey.ts, failed, Watching");
  app("Job finished");
  await until("error, Watching, Changed: journey.ts, failed, Watching, Changed: build/app.py, passed, Watching");
  running.kill("SIGINT");

  expect([(await running).exitCode, ws.leftovers()]).toEqual([130, []]);
});
