import { readFileSync, readdirSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { APP, tkApp } from "../support/apps.js";
import { jevServer, picks, scores } from "../support/jev-server.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const SECRET = "-Zebra$(id)`quartz`;&|>'\"\\ $HOME *Wombat#7";
const TELLING = /zebra|quartz|wombat/i;

const SHOWS_IT = `entry = tk.Entry(root, width=60)
entry.pack()
entry.focus_set()
def submit():
    record("typed", entry.get())
    record("environment", repr(dict(os.environ)))
    print("got", entry.get(), repr(entry.get()), file=sys.stderr, flush=True)
    say("Your password is " + entry.get())
    tk.Label(root, text="Job finished").pack(pady=20)
on("<Return>", submit)`;

const SIGNS_IN = `${APP}
export const SETUP = () => fs.writeFileSync("host-environment", JSON.stringify(process.env));
export const STEPS = [Step({ goal: "Sign in.", cands: act("go", typeText("$user_password\\n")), done: "Done.",
  cues: ["Job finished"], settleMs: 5000 })`;

test("a secret is typed exactly, and is nowhere else though the app shows and prints it", async () => {
  const ws = new Workspace();
  tkApp(ws, SHOWS_IT);
  ws.journey(`${SIGNS_IN}, Step({ goal: "Fail.", cands: [], done: "No.", cues: ["Your password is gone"], settleMs: 200, tries: 1,
    check: () => { const typed = fs.readFileSync("typed", "utf8"); console.log(typed); throw new Error(typed); } })];`);
  const jev = await jevServer(picks("go"), scores(1), picks("already-done"), scores(1));

  const running = ws.start(["journey.ts", "--json"], { env: { ...jev.env, CUESTEP_SECRET_USER_PASSWORD: SECRET } });
  const argvs = new Set();
  const watcher = setInterval(() => ws.processes().forEach(({ argv }) => argvs.add(argv)), 20);
  const result = await ws.finish(running).finally(() => clearInterval(watcher));

  expectStatus(result, "failed", 1);
  expect(ws.read("typed")).toBe(SECRET);
  expect(result.all("act")[0].actions).toEqual([{ type: "typeText", text: "$user_password\n" }]);
  expect(result.halt.screen).toContain("Your password is [secret]");
  expect(ws.read("environment")).not.toMatch(/TYPESAFE|CUESTEP_SECRET/);

  const files = readdirSync(ws.path("runs"), { recursive: true }).filter((name) => /\.\w+$/.test(name));
  const shots = files.filter((name) => name.endsWith(".png")).map((name) => ws.path("runs", name));
  const texts = files
    .filter((name) => !name.endsWith(".png"))
    .map((name) => readFileSync(ws.path("runs", name), "utf8"));
  const reread = await ws.start(["read", ...shots]);
  expect(texts).toHaveLength(2);
  expect(reread.stdout).toContain("Job finished");
  const everything = [...texts, reread.stdout, result.stdout, result.stderr, ...argvs, ws.read("host-environment")];
  for (const text of [...everything, ...jev.requests.map(({ raw }) => raw)]) expect(text).not.toMatch(TELLING);
  expect((await sharp(shots[0]).metadata()).width).toBe(1440);
});

test("a step file and a secret file with a BOM and CRLF work, under a path with spaces and accents", async () => {
  const ws = new Workspace();
  const folder = "mes tests é#1 %20";
  tkApp(ws, SHOWS_IT, `${folder}/app.py`);
  const file = ws.journey(`${SIGNS_IN}];`.replace('"$user_password\\n"', "`$user_password\n`"), `${folder}/été 1.ts`);
  ws.write(`${folder}/été 1.ts`, `\uFEFF${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
  ws.write(`${folder}/clés/user_password`, `\uFEFF${SECRET}É\r\n`, 0o600);

  const result = await ws.run([file, "--secrets-dir", `${folder}/clés`, "--runs-dir", `${folder}/les runs`], {
    env: { TMPDIR: ws.path(folder) },
  });

  expectStatus(result, "passed", 0);
  expect(ws.read("typed")).toBe(`${SECRET}É`);
});

test.each([
  ["missing", undefined, /\$user_password is missing.*CUESTEP_SECRET_USER_PASSWORD/],
  ["group-readable", 0o640, /mode 640.*chmod 600/],
])("a %s secret stops the run before it starts", async (_, mode, message) => {
  const ws = new Workspace();
  ws.journey(`${SIGNS_IN}];`);
  if (mode) ws.write("home/.config/cuestep/secrets/user_password", SECRET, mode);

  const result = await ws.run();

  expectStatus(result, "error", 2);
  expect(result.stderr).toMatch(message);
  expect(readdirSync(ws.dir)).not.toContain("runs");
  expect(ws.leftovers()).toEqual([]);
});
