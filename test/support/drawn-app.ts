import { Model } from "../../src/author/agent/model.js";
import { AuthorLog } from "../../src/author/log.js";
import { Trail } from "../../src/author/trail.js";
import { perform } from "../../src/runner/act.js";
import { View } from "../../src/runner/view.js";
import { stageOf } from "../../src/cli/author/stage.js";
import { encodePng } from "../../src/screen/image.js";
import { Secrets } from "../../src/secrets/secrets.js";
import { drawn, text } from "../screen/draw.js";
import { ANTHROPIC_KEY } from "./anthropic-server.js";
import { scratch } from "./plain.js";
import { reader } from "./reader.js";

export function stageWith(desktop, secrets = {}) {
  const signal = new AbortController().signal;
  return stageOf({ desktop, reader, secrets: new Secrets(new Map(Object.entries(secrets))), pictures: {}, signal });
}

export async function captureOf(svg, size = { width: 640, height: 300 }) {
  const window = { x: 0, y: 0, ...size };
  return { frame: await drawn(svg, size), windows: [window], main: window };
}

export const linesOf = (...lines) => lines.map((line, at) => text(40, 50 + 40 * at, line, 'font-size="18"')).join("");

/**
 * An app that shows lines of text, which are drawn and then read for real. `on` maps a key, a typed text or the line
 * that is clicked to the lines that show next, or to none for an exit. It answers at once, so nothing is waited for.
 */
export function drawnApp(first, on = {}, { secrets, size } = {}) {
  let lines = first;
  const captures = new Map();
  const inputs = [];
  const take = async (input) => {
    inputs.push(input);
    lines = on[input] ?? lines;
    desktop.hasExited = lines.length === 0;
  };
  const idle = async () => {};
  const desktop = {
    ...{ focusApp: idle, park: idle, catchUp: idle, press: take, type: take, hasExited: false },
    click: ({ y }) => take(lines[Math.round((y - 44) / 40)]),
    async capture() {
      if (!captures.has(lines)) captures.set(lines, await captureOf(linesOf(...lines), size));
      return captures.get(lines);
    },
  };
  const stage = stageWith(desktop, secrets);
  const live = {
    desktop,
    async look(cues = [], until = () => true) {
      const view = await View.of(await desktop.capture(), cues, stage);
      until(view);
      return view;
    },
    perform: (actions) => perform(stage, actions, 0),
    picture: (view) => encodePng(view.frame, view.concealed.boxes),
  };
  return { inputs, mask: stage.secrets.mask, begin: () => Trail.begin(live) };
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
