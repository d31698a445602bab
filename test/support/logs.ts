import path from "node:path";
import sharp from "sharp";

/** Text that means something to HTML, to a subtitle format or to a shell. */
export const HOSTILE = `<script>alert("1")</script> {\\an8} it's --> <b>bold</b>\n\n2\n00:00:01,000 --> 00:00:09,000`;
/** A folder whose name means something to ffmpeg. */
export const ODD_FOLDER = "a: b, c's [d] %d";

const shots = new Map();

function screenshot(size, colour, text) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}">
    <rect width="100%" height="100%" fill="${colour}"/><rect x="40" y="40" width="220" height="100" fill="white"/>
    <text x="60" y="90" font-size="20" font-family="DejaVu Sans">${text}</text></svg>`;
  if (!shots.has(svg)) shots.set(svg, sharp(Buffer.from(svg)).png().toBuffer());
  return shots.get(svg);
}

let made = 0;

/**
 * Writes the log and screenshots of a run that was never made, and gives the log's path.
 * Each step is `{ goal, points, ...fields of its verify event }`. The last one halts if `halt` gives that event's fields.
 */
export async function writeRun(ws, options = {}) {
  const { steps = [{ goal: "Open the form." }, { goal: "Save it." }], halt, name = "steps/shop.ts" } = options;
  const { dir = "runs", size = { width: 800, height: 500 }, start = {}, cutOff = false } = options;
  const run = `20300101-000000-shop-${(++made).toString(16).padStart(6, "0")}`;
  let t = options.t ?? 1_893_456_000 + 100 * made;
  const events = [];
  const add = (event, fields) => events.push({ v: 1, t: (t += 0.1), run, event, ...fields });
  const shoot = async (number) => {
    const png = await screenshot(size, ["#335", "#353", "#533"][number % 3], `Page ${number % 3}`);
    ws.write(path.join(dir, run, `${number}.png`), png);
    return `${run}/${number}.png`;
  };
  const stepfile = ws.path(name);
  const places = steps.map((_, at) => ({ file: stepfile, line: 10 * (at + 1) }));
  const goals = steps.map(({ goal }) => goal);
  add("start", { stepfile, name, steps: steps.length, judge: "jev", goals, places, cwd: ws.dir, ...start });
  for (const [at, { goal, points, ...verify }] of steps.entries()) {
    const ids = { step: at + 1, try: 1 };
    const ok = !halt || at < steps.length - 1;
    const table = { table: ["go", "abstain"], does: ["Go on", "Give up"] };
    add("choice", { ...ids, goal, id: "go", confidence: 0.87, ...table, shot: await shoot(at) });
    add("act", { ...ids, id: "go", actions: [{ type: "press", keys: ["F5"] }], ms: 50, points });
    const cues = [{ cue: "Page", want: true, seen: true, box: { x: 60, y: 74, width: 50, height: 20 } }];
    if (!ok) cues.push({ cue: "Item saved", want: true, seen: false, box: null, closest: "Item not saved" });
    const seen = { p: ok ? 0.95 : 0.1, cues, screen: `Page ${at + 1}`, shot: await shoot(at + 1), ...verify };
    const usage = { calls: 1, input_tokens: 120, output_tokens: 3 };
    add("verify", { ...ids, done: "It is done.", ok, warnings: [], ms: 200, usage, ...seen });
    if (!ok) add("halt", { step: at + 1, reason: "postcondition", detail: "It is not so.", ...seen, ...halt });
  }
  const status = options.status ?? (halt ? "failed" : "passed");
  add("end", { status, ms: 200 * steps.length, usage: { calls: steps.length }, ...options.end });
  const text = events.map((event) => `${JSON.stringify(event)}\n`).join("");
  return ws.write(path.join(dir, `${run}.jsonl`), cutOff ? text.slice(0, text.lastIndexOf('"event":"end"')) : text);
}
