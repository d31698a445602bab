import * as z from "zod";
import { explore } from "../explore/explore.js";
import { EXPLORE_DEFAULTS } from "../explore/flags.js";
import type { Settings } from "../suite/settings.js";
import type { Tools } from "./tools.js";

export function addExploreTool(tools: Tools, { flags, secretVariables }: Settings): void {
  const texts = z.array(z.string().trim().min(1)).default([]);
  tools.add("explore_app", {
    description:
      "Find an app's flows and bugs with no script, on a private desktop. It writes a report and step files. " +
      "Give one of command, url and after. A finding's step file halts while its fault is there.",
    input: {
      output: z.string().describe("The folder to write to."),
      command: z.array(z.string()).default([]).describe("The app's program and its arguments."),
      url: z.string().optional().describe("A web app's first page."),
      after: z.string().optional().describe("A journey to start from the end of, such as a sign-in."),
      window: z.string().optional().describe("Part of the window's title."),
      maxSeconds: z
        .number()
        .positive()
        .max(3600)
        .default(EXPLORE_DEFAULTS.maxTime / 1000),
      seed: z.int().min(0).default(EXPLORE_DEFAULTS.seed),
      avoid: texts.describe("Names of controls to leave alone."),
      allow: texts.describe("Names of controls to press, though they sound destructive or outward."),
    },
    async call({ command, maxSeconds, ...given }, signal) {
      const { size, runsDir, secretsDir } = flags;
      const all = { ...EXPLORE_DEFAULTS, ...given, size, runsDir, secretsDir, maxTime: 1000 * maxSeconds };
      const interrupts = { signal, forceQuitSignal: new AbortController().signal };
      const quiet = { say: () => undefined, show: () => undefined };
      return { body: await explore(command, all, secretVariables, interrupts, quiet) };
    },
  });
}
