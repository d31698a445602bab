import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { execa } from "execa";
import sharp from "sharp";
import { expect, test } from "vitest";
import { encoderCommand } from "../../src/desktop/recorder.js";
import { movementIn } from "../../src/outputs/video/movement.js";
import { HOSTILE, ODD_FOLDER, writeRun } from "../support/logs.js";
import { captionsIn, ffmpeg, framesOf, probe } from "../support/video.js";
import { Workspace } from "../support/workspace.js";

/** What the product's own OCR reads in the frame at this time. */
async function textAt(ws, video, seconds) {
  const png = await ffmpeg(video, "-ss", String(seconds), "-frames:v", "1", "-c:v", "png", "-f", "image2pipe");
  return JSON.parse((await ws.start(["read", ws.write("frame.png", png), "--json"])).stdout)[0];
}

test("with no recording, it is an MP4 for browsers made from the screenshots, and ends on what was missing", async () => {
  const ws = new Workspace();
  const { exitCode, stderr } = await ws.start(["video", await writeRun(ws, { halt: {} }), "-o", "out/run.mp4"]);

  expect(exitCode, stderr).toBe(0);
  expect(stderr).toMatch(/made from its screenshots[^]*Rendering \[#+\] 100%/);
  const { video } = await probe(ws.path("out/run.mp4"));
  expect(video).toMatchObject({ codec_name: "h264", pix_fmt: "yuv420p", width: 800 });
  const bytes = readFileSync(ws.path("out/run.mp4"));
  expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));
  const captions = captionsIn(ws.path("out/run.srt"));
  expect(captions.map(({ text }) => text)).toEqual([
    "1/2 Open the form.",
    "2/2 Save it.",
    'Halted at step 2: postcondition\nMissing: "Item saved" (closest: "Item not saved")',
  ]);
  // Each step took 200 ms.
  for (const { from, to } of captions) expect(to - from).toBeGreaterThanOrEqual(1.499);
  expect(Number(video.duration)).toBeCloseTo(captions.at(-1).to);
  const { lines } = await textAt(ws, ws.path("out/run.mp4"), captions.at(-1).to - 0.2);
  expect(lines.find(({ text }) => text.includes("Page 2")).box.y).toBeLessThan(500);
  expect(lines.find(({ text }) => text.includes("Halted at step 2")).box.y).toBeGreaterThan(500);
});

test("hostile text and paths stay text, in the picture and in the subtitles", async () => {
  const ws = new Workspace();
  const log = await writeRun(ws, { dir: ODD_FOLDER, steps: [{ goal: HOSTILE }, { goal: "7" }] });
  const video = ws.path(ODD_FOLDER, "-concat:x, 'y'.mp4");
  const { exitCode, stderr } = await ws.start(["video", log, "-o", video, "--narrate"]);

  expect(exitCode, stderr).toBe(0);
  expect((await textAt(ws, video, 1)).text).toMatch(/<script>alert.*an8.*<b>bold<\/b>/s);
  // ffmpeg reads SRT as players do, and turns each tag that it finds into one of ASS.
  const ass = (await ffmpeg(video.replace(/mp4$/, "srt"), "-f", "ass")).toString();
  const shown = [...ass.matchAll(/^Dialogue:(?:[^,]*,){9}(.*?)\r?$/gm)].map(([, text]) => text);
  expect(shown.map((text) => text.replaceAll("\u2060", ""))).toEqual([
    `1/2 <script>alert("1")</script> ❴\\an8❵ it's --> <b>bold</b> 2 00:00:01,000 --> 00:00:09,000`,
    "2/2 7",
  ]);
});

test.each([
  [321, 201],
  [3840, 2160],
])("the caption of a %ix%i screen can be read", async (width, height) => {
  const ws = new Workspace();
  const log = await writeRun(ws, { size: { width, height }, steps: [{ goal: "Open the form." }] });
  await ws.start(["video", log, "-o", "run.mp4"]);

  const { box } = (await textAt(ws, ws.path("run.mp4"), 1)).lines.find(({ text }) => text.includes("Open the form"));
  expect(box.height / (await probe(ws.path("run.mp4"))).video.width).toBeGreaterThan(1 / 70);
});

test("a log that was cut off gives a GIF that says so", async () => {
  const ws = new Workspace();
  const { exitCode, stderr } = await ws.start(["video", await writeRun(ws, { cutOff: true }), "-o", "run.gif"]);

  expect(exitCode, stderr).toBe(0);
  expect(await sharp(ws.path("run.gif")).metadata()).toMatchObject({ format: "gif", width: 800 });
  expect(captionsIn(ws.path("run.srt")).at(-1).text).toContain("The log has no end");
  // The halt's red first shows in the last change, and must still be in the palette.
  const [red, green] = (await framesOf(ws.path("run.gif"), "crop=4:4:790:504", 1, 1)).at(-1);
  expect(red - green).toBeGreaterThan(80);
});

test("what cannot make a video gets a clear error, and an older file stays", async () => {
  const ws = new Workspace();
  const log = await writeRun(ws);
  const bare = await writeRun(ws);
  rmSync(bare.replace(".jsonl", ""), { recursive: true });
  ws.write("run.mp4", "older");
  const cases = [
    [[ws.write("empty.jsonl", ""), "-o", "run.mp4"], "is empty"],
    [[ws.write("notes.jsonl", "hello\n"), "-o", "run.mp4"], "not JSON"],
    [[bare, "-o", "run.mp4"], "has nothing to show"],
    [[log, "-o", "run.avi"], "ends in .mp4 or .gif"],
    [[log, "-o", "run.gif", "--narrate"], "A GIF has no sound"],
    [[log, "-o", "run.mp4"], "ffmpeg is needed", { PATH: ws.path("tmp") }],
  ];
  for (const [args, message, env] of cases) {
    const { exitCode, stderr } = await ws.start(["video", ...args], { env });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  expect([ws.read("run.mp4"), existsSync(ws.path("run.srt")), ws.leftovers()]).toEqual(["older", false, []]);
});

test("a ring shows where the pointer acted, and then goes", async () => {
  const ws = new Workspace();
  const log = await writeRun(ws, { steps: [{ goal: "Click.", points: [{ x: 500, y: 300 }] }] });
  await ws.start(["video", log, "-o", "run.mp4"]);
  const edges = await framesOf(ws.path("run.mp4"), "crop=2:2:519:299", 2, 2);
  const isRing = ([red, green]) => red > 180 && green < 120;

  expect([edges.some(isRing), isRing(edges.at(-1))]).toEqual([true, false]);
});

test("a step's caption does not start on the end of the step before, which was too quick to be filmed in time", async () => {
  const ws = new Workspace();
  const log = await writeRun(ws);
  const { t, run } = JSON.parse(readFileSync(log, "utf8").split("\n")[0]);
  // Step 2's input begins in frame 4, which is also the first to have what step 1 did.
  const pages = [0, 0, 0, 0, 1, 1, 2, 2].map((page) => readFileSync(ws.path("runs", run, `${page}.png`)));
  const [program, ...args] = encoderCommand(["-framerate", "10", "-i", "-"], ws.path("runs", run, "film.mp4"));
  await execa(program, args, { input: Buffer.concat(pages) });
  const recording = { v: 1, t, run, event: "recording", video: `${run}/film.mp4`, firstFrame: t + 0.02 };
  appendFileSync(log, `${JSON.stringify(recording)}\n`);
  const { stderr } = await ws.start(["video", log, "-o", "run.mp4"]);

  expect(stderr).not.toContain("screenshots");
  const grounds = await framesOf(ws.path("run.mp4"), "crop=20:20:400:300", 1, 1);
  const thirdPage = grounds.findIndex(([red, green]) => red > green + 20);
  expect(captionsIn(ws.path("run.srt"))[1].from).toBe(thirdPage / 10);
});

test("catching up with a screenshot is no movement on a screen of odd size, whose recording is scaled another way", async () => {
  const ws = new Workspace();
  const screenOf = (colour) => {
    const box = `<rect x="50" y="62" width="701" height="377" fill="${colour}"/>`;
    const rules = [400, 411, 422, 433].map((y) => `<rect y="${y}" width="801" height="5" fill="#fff"/>`).join("");
    const svg = `<svg width="801" height="501"><rect width="801" height="501"/>${box}${rules}</svg>`;
    return sharp(Buffer.from(svg)).png().toBuffer();
  };
  const screens = await Promise.all(["#ddd", "#f00", "#0f0"].map(screenOf));
  const [program, ...args] = encoderCommand(
    ["-framerate", "10", "-i", "-", "-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0"],
    ws.path("film.mp4"),
  );
  await execa(program, args, { input: Buffer.concat(screens) });
  await sharp(screens[1]).toFile(ws.path("shot.png"));
  const shown = new Map([1, 2].map((frame) => [frame, ws.path("shot.png")]));

  const moved = await movementIn(ws.path("film.mp4"), { width: 800, height: 500 }, shown, new AbortController().signal);

  expect(moved).toEqual([false, false, true]);
});
