import { existsSync, readFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { APP, FINISHES, pressF5, stepsOf, tkApp } from "../support/apps.js";
import { useChromium } from "../support/browser.js";
import { ODD_FOLDER } from "../support/logs.js";
import { sentryEnvelope, service } from "../support/service.js";
import { captionsIn, ffmpeg, framesOf, probe } from "../support/video.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const open = useChromium();
const SIZE = ["--size", "801x501"];
const recordingOf = (ws, { events }, dir = "runs") =>
  ws.path(dir, events.find(({ event }) => event === "recording").video);

test("each caption starts within 0.2 s of the frame where its action shows, and the report seeks to it", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `
def paint(colour, text):
    root.config(bg=colour)
    say(text)
on("<F1>", lambda: paint("#ff0000", "First done"))
on("<F2>", lambda: root.after(1500, paint, "#00ff00", "Second done"))
on("<F3>", lambda: paint("#0000ff", "Third done"))
time.sleep(1)`,
  );
  const steps = stepsOf(
    ['press("F1")', '"First done"'],
    ['press("F2")', '"Second done"', "settleMs: 9000"],
    ['wait(1000), press("F3")', '"Third done", "Never shown"', "settleMs: 1500"],
  );
  ws.journey(`${APP}\n${steps}`);
  const server = await service({ status: 500 });
  const run = await ws.run(["journey.ts", "--record-failures", "--runs-dir", ODD_FOLDER, ...SIZE], {
    env: { SENTRY_DSN: server.dsn },
  });
  expectStatus(run, "failed", 1);
  expect(run.stderr).toMatch(/warning: Sentry did not take .*HTTP 500.*cuestep ship/);
  const log = run.json.runs[0].log;
  const video = ws.path("run.mp4");
  expect((await ws.start(["video", log, "-o", video])).exitCode).toBe(0);

  const colourOf = (pixel) => pixel.findIndex((level, at) => level > 200 && pixel[(at + 1) % 3] < 60);
  const colours = (await framesOf(video, "crop=20:20:390:300", 1, 1)).map((frame) => colourOf([...frame]));
  const shows = [0, 1, 2].map((colour) => colours.indexOf(colour) / 10);
  const bands = await framesOf(video, "crop=400:40:0:500", 400, 40);
  const changes = (a, b) => a.some((level, at) => Math.abs(level - b[at]) > 60);
  const burned = bands.flatMap((band, at) => (at > 0 && changes(band, bands[at - 1]) ? [at / 10] : []));
  expect(burned).toEqual(captionsIn(ws.path("run.srt")).map(({ from }) => from));
  for (const [at, time] of shows.entries()) expect(Math.abs(time - burned[at]), `step ${at + 1}`).toBeLessThan(0.201);
  // The app took over a second to start, and 1.5 s to answer the second key.
  expect(shows[0]).toBeLessThan(1);
  expect(shows[1] - shows[0]).toBeLessThan(2.5);

  const recorded = (await framesOf(recordingOf(ws, run, ODD_FOLDER), "crop=20:20:390:300", 1, 1)).map((frame) =>
    colourOf([...frame]),
  );
  expect([recorded[0], recorded.at(-1)]).toEqual([-1, 2]);
  await ws.start(["report", log, "-o", "report.html"]);
  const page = await open(ws.path("report.html"));
  const button = page.getByRole("button", { name: "Play from step 3" });
  const seek = Number(await button.getAttribute("data-seek"));
  expect(recorded[Math.floor(seek * 10)]).toBe(1);
  expect(recorded.indexOf(2) / 10 - seek).toBeLessThan(1);
  await button.click();
  const played = () => page.locator("video").evaluate(({ played }) => played.length > 0 && played.start(0));
  await expect.poll(played, { timeout: 20_000 }).toBeCloseTo(seek, 0.5);
});

test("--record-failures keeps nothing of a pass, and Sentry hears nothing of it", async () => {
  const ws = new Workspace();
  const server = await service();
  tkApp(ws, FINISHES);
  ws.journey(`${APP}\n${pressF5()}`);
  const run = await ws.run(["journey.ts", "--record-failures", "--sentry-dsn", server.dsn, ...SIZE]);

  expectStatus(run, "passed", 0);
  expect([existsSync(recordingOf(ws, run)), server.requests, ws.leftovers()]).toEqual([false, [], []]);
});

test("the recording of a run that was killed plays", async () => {
  const ws = new Workspace();
  tkApp(ws, FINISHES);
  ws.journey(`${APP}\n${stepsOf(['wait(700), press("F5")', '"Job finished"'], ["wait(60_000)", '"Never"'])}`);
  const running = ws.start(["journey.ts", "--record", ...SIZE]);
  await ws.untilEvent("verify");
  running.kill("SIGKILL");
  await running;
  await expect.poll(() => ws.leftovers(), { timeout: 20_000 }).toEqual([]);

  const { video } = await probe(recordingOf(ws, ws.events()));
  expect([video.r_frame_rate, video.nb_read_frames >= 5]).toEqual(["10/1", true]);
  const { exitCode, stderr } = await ws.start(["video", "runs", "-o", "run.mp4"]);
  expect([exitCode, stderr]).toEqual([0, expect.not.stringContaining("screenshots")]);
});

test("a secret that the app shows is in no output, and the app's trace is the halt's", async () => {
  const ws = new Workspace();
  const secret = "plum-harbour-2931";
  tkApp(
    ws,
    `
record("env", " ".join(os.environ[name] for name in ["CUESTEP_RUN_ID", "CUESTEP_TRACE_ID", "SENTRY_TRACE"]))
entry = tk.Entry(root, show="*")
entry.pack()
entry.focus()
on("<Return>", lambda: (say("Refused: " + entry.get()), print(entry.get(), file=sys.stderr, flush=True)))`,
  );
  ws.journey(`${APP}\n${stepsOf(['typeText("$pin\\n")', '"Welcome"', "settleMs: 1000"])}`);
  const server = await service();
  const env = { CUESTEP_SECRET_PIN: secret, SENTRY_DSN: server.dsn };
  const run = await ws.run(["journey.ts", "--record", ...SIZE], { env });
  expectStatus(run, "failed", 1);

  const { event, attachments } = sentryEnvelope(server.requests[0]);
  const trace = event.contexts.trace;
  expect(ws.read("env")).toBe(`${event.tags.run} ${trace.trace_id} ${trace.trace_id}-${trace.span_id}`);
  expect([existsSync(recordingOf(ws, run)), run.stderr]).toEqual([false, expect.stringContaining("is not kept")]);
  const outputs = [
    ["video", "-o", "out/run.mp4"],
    ["report", "-o", "out/run.html"],
    ["report", "-o", "out/run.md"],
    ["ship", "--url", server.url],
  ];
  for (const [command, ...args] of outputs) {
    expect((await ws.start([command, "runs", ...args], { env: { ECHT_TOKEN: "token" } })).exitCode).toBe(0);
  }
  const written = readdirSync(ws.path("out")).map((name) => readFileSync(ws.path("out", name)));
  for (const bytes of [...written, ...server.requests.map(({ body }) => body)])
    expect(bytes.includes("harbour")).toBe(false);
  const lastFrame = await ffmpeg(
    ws.path("out/run.mp4"),
    "-ss",
    "4",
    "-frames:v",
    "1",
    "-c:v",
    "png",
    "-f",
    "image2pipe",
  );
  const pictures = [ws.write("frame.png", lastFrame), ws.write("sentry.png", attachments["screenshot.png"])];
  const { stdout } = await ws.start(["read", ...pictures]);
  expect(stdout).toContain("Probe");
  expect(stdout).not.toMatch(/harbour|2931/);
  expect(await ws.start(["share", "runs"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("not shared"),
  });
});
