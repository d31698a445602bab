import { Model } from "../../src/author/agent/model.js";
import { AuthorLog } from "../../src/author/log.js";
import { Trail } from "../../src/author/trail.js";
import { picturesIn } from "../../src/evidence/pictures/files.js";
import { Secrets } from "../../src/secrets/secrets.js";
import { AppSession } from "../../src/session/app-session.js";
import { ANTHROPIC_KEY } from "./anthropic-server.js";
import { drawn, text } from "./draw.js";
import { FakeDesktop } from "./fake-desktop.js";
import { scratch } from "./plain.js";
import { reader } from "./reader.js";

/** What it takes to read a screen for real. */
export function viewParts(secrets = {}) {
  const signal = new AbortController().signal;
  return { reader, secrets: new Secrets(new Map(Object.entries(secrets))), pictures: picturesIn("/"), signal };
}

export async function captureOf(svg, size = { width: 640, height: 300 }) {
  const window = { x: 0, y: 0, ...size };
  return { frame: await drawn(svg, size), windows: [window], main: window };
}

export const linesOf = (...lines) => lines.map((line, at) => text(40, 50 + 40 * at, line, 'font-size="18"')).join("");

/** A desktop that shows whatever `observe` gives. Only input changes it, so a wait for a change ends at once. */
class InstantDesktop extends FakeDesktop {
  next = () => this.observe();
}

export async function sessionOn(observe, parts = viewParts(), desktop = new InstantDesktop()) {
  const session = new AppSession({ desktop: Object.assign(desktop, { observe }), ...parts });
  await session.open();
  return session;
}

/**
 * An app that shows lines of text, which are drawn and then read for real. `on` maps a key, a typed text or the line
 * that is clicked to the lines that show next, or to none for an exit.
 */
export function drawnApp(first, on = {}, { secrets, size } = {}) {
  let lines = first;
  const observations = new Map();
  const inputs = [];
  const desktop = Object.assign(new InstantDesktop(), {
    lineAt: ({ y }) => lines[Math.round((y - 44) / 40)],
    async take(input) {
      inputs.push(input);
      lines = on[input] ?? lines;
      desktop.hasExited = lines.length === 0;
    },
  });
  const observe = () => {
    if (!observations.has(lines)) observations.set(lines, captureOf(linesOf(...lines), size));
    return observations.get(lines);
  };
  const parts = viewParts(secrets);
  return { inputs, mask: parts.secrets.mask, begin: async () => Trail.begin(await sessionOn(observe, parts, desktop)) };
}

/** An agent that asks a scripted server through the real SDK. `events` is its log. */
export function agentAt(server, { mask = (text) => text, signal = new AbortController().signal, ...options } = {}) {
  const events = [];
  const model = new Model({
    apiKey: ANTHROPIC_KEY,
    baseURL: server.url,
    model: "test-model",
    maxTurns: 20,
    maxTokens: 1e6,
    ...options,
  });
  return { model, signal, events, log: new AuthorLog(scratch().dir, "test", mask, (event) => events.push(event)) };
}
