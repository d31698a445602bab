import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { stepFileOf } from "../../author/write/step-file.js";
import type { Journey, JourneyApp } from "../../dsl/journey.js";
import { validate } from "../../dsl/validate.js";
import { UsageError, messageOf } from "../../errors.js";
import { linesOf } from "../../outputs/prompt/difference.js";
import { WEAK } from "../../runner/await-verdict.js";
import type { View } from "../../runner/view.js";
import { without } from "../../text.js";
import type { Settings } from "../run/job.js";
import { writeOutput } from "../write-output.js";
import { Session } from "./session.js";
import type { Reply, Tools } from "./tools.js";

const ACTIONS = `Each is one of:
{"type":"press","keys":["ctrl+n"]}
{"type":"typeText","text":"ada\\t$user_password\\n"}, or "paste". \\n is Enter, \\t is Tab, and $name types the secret of that name
{"type":"click","target":T}, or "doubleClick", "rightClick" or "hover"
{"type":"drag","from":T,"to":T}
{"type":"scroll","direction":"down","until":"text"}
{"type":"wait","ms":200}, {"type":"focus","window":"title"} or {"type":"restart"}
A target T is "visible text", {"text":"Delete","near":"Blue mug"}, {"text":"OK","nth":2}, {"field":"Name"} for the input with that label, or {"x":10,"y":20}.`;

const cues = z
  .array(z.union([z.string(), z.strictObject({ absent: z.string() }), z.strictObject({ never: z.string() })]))
  .default([])
  .describe(
    'Texts that should be on the screen, as whole words. {"absent":"Error"} is one that should not, and {"never":"Error"} one that must not show even for a moment.',
  );
const waitMs = z.int().min(0).max(120_000).default(2000).describe("The longest wait for the cues.");

/** Adds the tools that try an app out. Gives a function that stops it. */
export function addAppTools(tools: Tools, settings: Settings): () => Promise<void> {
  /** It is kept once its app is stopped, for its steps. */
  let session: Session | undefined;
  let isRunning = false;
  const stop = async (): Promise<void> => {
    if (isRunning) await session!.stop();
    isRunning = false;
  };
  const running = (): Session => {
    if (!isRunning) throw new UsageError("No app is running. Call start_app first.");
    return session!;
  };
  const shown = async (view: View, picture: boolean, more: object = {}): Promise<Reply> => {
    const lines = view.look.lines.map(({ box }, at) => ({ text: view.concealed.lines[at], box }));
    const body = { ...more, window: view.capture.title, cues: view.states(view.sought), lines };
    return { body, png: picture ? await running().picture(view) : undefined };
  };

  tools.add("start_app", {
    description:
      "Start an app on a private desktop with an empty home folder, and read its first screen. An app that was started before is stopped.",
    input: {
      command: z
        .array(z.string())
        .optional()
        .describe("The program and its arguments. May be left out only where the server is attached to a desktop."),
      window: z.string().optional().describe("Part of its window's title. Default: any window."),
      cwd: z.string().optional(),
      env: z.record(z.string(), z.string()).optional(),
      lang: z.string().optional().describe("Tesseract languages, such as eng+fra."),
      picture: z.boolean().default(false),
    },
    async call({ picture, window, ...given }, signal) {
      const { display, cua } = settings.flags;
      if (!given.command && !display && !cua) throw new UsageError("Give the app's command.");
      const app =
        given.command || window ? checked({ APP: { ...given, window: window ?? ANY_WINDOW } }).app : undefined;
      await stop();
      [session, isRunning] = [await Session.start(app, settings, signal), true];
      const view = await session.look([], 2000, signal);
      if (app?.window === ANY_WINDOW)
        Object.assign(app, { window: view.capture.title || ANY_WINDOW } satisfies Partial<JourneyApp>);
      return shown(view, picture);
    },
  });

  tools.add("read_screen", {
    description:
      "Read the screen as a run would: each line of text with its box, whether each cue holds, and a picture.",
    input: { cues, waitMs, picture: z.boolean().default(true) },
    readOnly: true,
    async call(input, signal) {
      return shown(await running().look(stepOf(input).cues.slice(), input.waitMs, signal), input.picture);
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
      const step = stepOf(input);
      const [actions, cues] = [[...step.cands[0]!.actions], [...step.cues]];
      const { before, after, verdict, warnings, ...found } = await running().act(actions, cues, waitMs, signal);
      const [then, now] = [linesOf(before.screen), linesOf(after.screen)];
      const weakness = stays ? undefined : found.weakness;
      if (weakness) warnings.push(WEAK[weakness]);
      const stale = weakness === "no-effect" ? "its cues held before the actions too" : undefined;
      const why = verdict?.isMet ? stale : "it needs cues that all hold";
      const draft = { cues, stays, expected: done ? [done] : [], settleMs: waitMs };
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
      if (!session?.steps.length) throw new UsageError("No step is kept. Call act with a goal and cues.");
      if (existsSync(file)) throw new UsageError(`${input.file} exists, and is left as it is. Give another name.`);
      const about = "Each step worked once, through `cuestep mcp`.";
      const { text, warnings } = stepFileOf({
        file,
        from: process.cwd(),
        about,
        app: session.app,
        tags: [],
        steps: session.steps,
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

/** What a tool is given passes the same checks as a step file in the working folder. */
function checked({ APP, ...step }: { APP?: object; cues?: unknown; cands?: unknown }): Journey {
  try {
    return validate(path.resolve("journey.ts"), { APP, STEPS: [{ goal: "Try.", done: "Tried.", cands: [], ...step }] });
  } catch (error) {
    const faults = messageOf(error).split("\n").slice(1);
    throw new UsageError(
      faults.map((fault) => fault.replace(/^ *(APP\.|step 1 \(.*?\), (cands\[0\]\.)?)/, "")).join("\n"),
    );
  }
}

function stepOf({ cues, actions = [] }: { cues: unknown; actions?: unknown[] }): Journey["steps"][number] {
  return checked({ cues, cands: [{ id: "try", does: "Try", actions }] }).steps[0]!;
}
