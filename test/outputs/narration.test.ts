import { existsSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { writeRun } from "../support/logs.js";
import { service } from "../support/service.js";
import { captionsIn, ffmpeg } from "../support/video.js";
import { Workspace } from "../support/workspace.js";

const KEY = "sk_test_0123456789abcdef";
const SMALL = { width: 640, height: 200 };
const elevenLabs = ({ url }) => ({ ELEVENLABS_API_KEY: KEY, ELEVENLABS_BASE_URL: url });

async function tone(seconds) {
  const args = ["-v", "error", "-f", "lavfi", "-i", `sine=duration=${seconds}`, "-f", "mp3", "-"];
  const { stdout } = await execa("ffmpeg", args, { encoding: "buffer", stripFinalNewline: false });
  return { body: stdout, headers: { "content-type": "audio/mpeg" } };
}

/** Each caption has sound near its start, and silence at its end, so no two are heard at once. */
async function expectOneVoiceAtATime(ws) {
  const samples = await ffmpeg(ws.path("run.mp4"), "-ac", "1", "-ar", "8000", "-f", "s8");
  const loudest = (from, to) => Math.max(...new Int8Array(samples.subarray(from * 8000, to * 8000)).map(Math.abs));
  for (const { from, to, text } of captionsIn(ws.path("run.srt"))) {
    expect(loudest(from, from + 0.4), text).toBeGreaterThan(5);
    expect(loudest(to - 0.15, to - 0.05), text).toBeLessThan(2);
  }
}

test("ElevenLabs is called once for each caption and never again, and slow speech holds its step", async () => {
  const ws = new Workspace();
  // More than go into one mix.
  const goals = Array.from({ length: 18 }, (_, at) => `Turn page ${at + 1}.`);
  const log = await writeRun(ws, { size: SMALL, steps: goals.map((goal) => ({ goal })) });
  const server = await service(await tone(3), await tone(0.5));
  const narrate = (run, file) =>
    ws.start(["video", run, "-o", file, "--narrate", "--voice", "v1"], { env: elevenLabs(server) });

  const { exitCode, stderr } = await narrate(log, "run.mp4");
  expect(exitCode, stderr).toBe(0);
  expect(server.requests.map(({ body }) => JSON.parse(body).text)).toEqual(goals);
  expect(server.requests[0]).toMatchObject({
    url: expect.stringMatching(/^\/v1\/text-to-speech\/v1\?/),
    headers: { "xi-api-key": KEY },
  });
  await expectOneVoiceAtATime(ws);

  const again = await writeRun(ws, { size: SMALL, steps: [{ goal: goals[0] }] });
  expect((await narrate(again, "2.mp4")).exitCode).toBe(0);
  expect(server.requests).toHaveLength(goals.length);
});

const GEORGE = "JBFqnCBsd6RMkjVDRZzb";
const listOf = (voices) => ({
  headers: { "content-type": "application/json" },
  body: JSON.stringify({
    voices: Object.entries(voices).map(([id, category]) => ({ voice_id: id, category })),
    has_more: false,
    total_count: 2,
  }),
});

test.each([
  ["has lost the default voices", listOf({ boss: "cloned", ada: "professional" }), "ada"],
  ["still has George", listOf({ ada: "professional", [GEORGE]: "premade" }), GEORGE],
  ["may not list its voices", { status: 401, body: "{}" }, GEORGE],
])("an account that %s is given a voice", async (_, list, voice) => {
  const ws = new Workspace();
  const log = await writeRun(ws, { size: SMALL, steps: [{ goal: "Turn the page." }] });
  const server = await service(list, await tone(0.5));
  const { exitCode, stderr } = await ws.start(["video", log, "-o", "run.mp4", "--narrate"], {
    env: elevenLabs(server),
  });

  expect(exitCode, stderr).toBe(0);
  expect(server.requests.map(({ url }) => url.split("?")[0])).toEqual(["/v2/voices", `/v1/text-to-speech/${voice}`]);
});

test("with no key, espeak-ng speaks", async () => {
  const ws = new Workspace();
  const { exitCode, stderr } = await ws.start([
    "video",
    await writeRun(ws, { size: SMALL, halt: {} }),
    "-o",
    "run.mp4",
    "--narrate",
  ]);

  expect(exitCode, stderr).toBe(0);
  await expectOneVoiceAtATime(ws);
});

test.each([
  ["refusing", { status: 401, body: JSON.stringify({ detail: { message: `Invalid key ${KEY}` } }) }, "401"],
  ["slow", { silent: true }, "no answer in 0.5 s"],
  ["answering with no sound", { body: "<html>Sign in to the guest network</html>" }, "not sound"],
])("an ElevenLabs that is %s gives a clear message", async (_, reply, message) => {
  const ws = new Workspace();
  const args = ["video", await writeRun(ws), "-o", "run.mp4", "--narrate"];
  if (reply.silent) args.push("--voice-timeout", "500ms");
  const { exitCode, stderr } = await ws.start(args, { env: elevenLabs(await service(reply)) });

  expect([exitCode, stderr]).toEqual([3, expect.stringContaining(message)]);
  expect(stderr).not.toContain(KEY);
  expect([existsSync(ws.path("run.mp4")), ws.leftovers()]).toEqual([false, []]);
});
