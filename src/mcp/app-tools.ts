import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { stepFileOf } from "../author/write/step-file.js";
import { UsageError } from "../base/errors.js";
import { without } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { namedDesktop } from "../desktop/registry.js";
import type { JourneyApp } from "../dsl/valid.js";
import { encodeView } from "../evidence/image.js";
import type { View } from "../evidence/view.js";
import { checkApp, checkParts } from "../journeys/loose-parts.js";
import { linesOf } from "../outputs/prompt/difference.js";
import { WEAK } from "../session/await-verdict.js";
import type { Settings } from "../suite/settings.js";
import type { Reply, Tools } from "./tools.js";
import { Tryout } from "./tryout.js";

const ACTIONS = `Each is one of:
{"type":"press","keys":["ctrl+n"]}
{"type":"typeText","text":"ada\\t$user_password\\n"}, or "paste". \\n is Enter, \\t is Tab, and $name types the secret of that name
{"type":"click","target":T}, or "doubleClick", "rightClick" or "hover"
{"type":"click","target":T,"modifiers":["ctrl"]}, {"type":"holdKey","key":"space","ms":800} or {"type":"drag","from":T,"to":T}
{"type":"setChecked","target":T,"on":true}, {"type":"select","target":T,"option":"History"} or {"type":"menu","path":["File","Save"]}
{"type":"scroll","direction":"down","until":"text"}
{"type":"wait","ms":200}, {"type":"focus","window":"title"}, {"type":"restart"} or, on the web, {"type":"goTo","url":"/settings"}
A target T is "visible text", {"text":"Delete","near":"Blue mug"}, {"text":"OK","nth":2}, {"field":"Name"} for the input with that label, {"role":"button","name":"Sort"} for one of the widgets, or {"x":10,"y":20}.`;

const cues = z
  .array(z.union([z.string(), z.looseObject({})]))
  .default([])
  .describe(
    'Texts that should be on the screen, as whole words. {"absent":"Error"} is one that should not, and {"never":"Error"} one that must not show even for a moment. Others: {"role":"checkbox","name":"Remind me","checked":true}, also with enabled, selected, focused, expanded, value or count; {"text":"5","exact":true}, also with near, in or count; {"row":["Blue mug","8.50"]}; {"inOrder":["Apple","Pear"]}; {"title":"…"}, {"clipboard":"…"} and {"notification":"…"}.',
  );
const waitMs = z.int().min(0).max(120_000).default(2000).describe("The longest wait for the cues.");

/** Adds the tools that try an app out. Gives a function that stops it. */
export function addAppTools(tools: Tools, settings: Settings): () => Promise<void> {
  /** It is kept once its app is stopped, for its steps. */
  let tryout: Tryout | undefined;
  let isRunning = false;
  const stop = async (): Promise<void> => {
    if (isRunning) await tryout!.stop();
    isRunning = false;
  };
  const running = (): Tryout => {
    if (!isRunning) throw new UsageError("No app is running. Call start_app first.");
    return tryout!;
  };
  const shown = async (view: View, picture: boolean, more: object = {}): Promise<Reply> => {
    const lines = view.reading.lines.map(({ box }, at) => ({ text: view.concealed.lines[at], box }));
    const widgets = (await tryout!.withTree(view)).outline();
    const body = { ...more, window: view.observation.title, cues: view.states(view.sought), lines, widgets };
    return { body, png: picture ? await encodeView(view) : undefined };
  };

  tools.add("start_app", {
    description:
      "Start an app on a private desktop with an empty home folder, and read its first screen. An app that was started before is stopped.",
    input: {
      command: z
        .array(z.string())
        .optional()
        .describe(
          "The program and its arguments. With a url, it starts the web app's server. May be left out with a url, or where the server is attached to a desktop.",
        ),
      url: z.string().optional().describe("For a web app: its first page, which is opened in a headless browser."),
      window: z.string().optional().describe("Part of its window's title. Default: any window."),
      cwd: z.string().optional(),
      env: z.record(z.string(), z.string()).optional(),
      lang: z.string().optional().describe("Tesseract languages, such as eng+fra."),
      picture: z.boolean().default(false),
    },
    async call({ picture, window, ...given }, signal) {
      const { command, url } = given;
      if (!command && !url && !namedDesktop(settings.flags))
        throw new UsageError("Give the app's command, or its url.");
      const app =
        command || url || window ? checkApp({ ...given, window: url ? window : (window ?? ANY_WINDOW) }) : undefined;
      await stop();
      tryout = await Tryout.start(app, settings, signal);
      isRunning = true;
      const view = await tryout.look([], 2000, signal);
      if (app?.window === ANY_WINDOW)
        Object.assign(app, { window: view.observation.title || ANY_WINDOW } satisfies Partial<JourneyApp>);
      return shown(view, picture);
    },
  });

  tools.add("read_screen", {
    description:
      "Read the screen as a run would: each line of text with its box, the widgets with their roles and states, whether each cue holds, and a picture.",
    input: { cues, waitMs, picture: z.boolean().default(true) },
    readOnly: true,
    async call(input, signal) {
      return shown(
        await running().look(checkParts([], input.cues, running().app?.lang).cues, input.waitMs, signal),
        input.picture,
      );
    },
  });

  tools.add("act", {
    description:
      "Carry out actions, wait for the cues or for a change, and read the screen. Give a goal and cues to keep the actions since the last step as a step for save_journey.",
    input: {
      actions: z.array(z.looseObject({ type: z.string() })).describe(ACTIONS),
      goal: z.string().optional().describe("What the step is to do."),
      done: z.string().optional().describe("What the screen shows once it is done."),
      stays: z.boolean().default(false).describe("The cues are meant to hold before the actions too."),
      ...{ cues, waitMs, picture: z.boolean().default(false) },
    },
    async call({ goal, done, stays, waitMs, picture, ...input }, signal) {
      const { actions, cues } = checkParts(input.actions, input.cues, tryout?.app?.lang);
      const { before, after, isMet, warnings, ...found } = await running().act(actions, cues, waitMs, signal);
      const then = linesOf(before.screen);
      const now = linesOf(after.screen);
      const weakness = stays ? undefined : found.weakness;
      if (weakness) warnings.push(WEAK[weakness]);
      const stale = weakness === "no-effect" ? "its cues held before the actions too" : undefined;
      const why = isMet ? stale : "it needs cues that all hold";
      const draft = { cues: cues.map(({ written }) => written), stays, expected: done ? [done] : [], settleMs: waitMs };
      const number = goal && !why ? running().keep({ goal, ...draft }) : undefined;
      const kept =
        goal && (why ? `Not kept, since ${why}. Call act with no actions and better cues.` : `Kept as step ${number}.`);
      return shown(after, picture, { step: kept, warnings, appeared: without(now, then), gone: without(then, now) });
    },
  });

  tools.add("save_journey", {
    description: "Write the app and the steps that act kept as a new step file. Then prove it with run_journey.",
    input: {
      file: z
        .string()
        .regex(/\.m?ts$/)
        .describe("Such as steps/new_item.ts. It must not exist."),
    },
    call(input) {
      const file = path.resolve(input.file);
      if (!tryout?.steps.length) throw new UsageError("No step is kept. Call act with a goal and cues.");
      if (existsSync(file)) throw new UsageError(`${input.file} exists, and is left as it is. Give another name.`);
      const about = "Each step worked once, through `cuestep mcp`.";
      const { text, warnings } = stepFileOf({
        file,
        from: process.cwd(),
        about,
        app: tryout.app,
        tags: [],
        steps: tryout.steps,
      });
      writeOutput(file, text);
      return Promise.resolve({ body: { file, source: text, warnings } });
    },
  });

  tools.add("stop_app", {
    description: "Stop the app, and remove its desktop and home folder.",
    input: {},
    call: () => stop().then(() => ({ body: "No app is running." })),
  });
  return stop;
}

const ANY_WINDOW = /./;
