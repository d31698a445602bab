import path from "node:path";
import { appOf } from "../author/command.js";
import { clock } from "../base/clock.js";
import { UsageError } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { screenFlagsOf } from "../desktop/desktop.js";
import { namedDesktop } from "../desktop/registry.js";
import { typedIn } from "../dsl/parts.js";
import type { JourneyApp } from "../dsl/valid.js";
import { candsOf } from "../runner/journey.js";
import type { Secrets } from "../secrets/secrets.js";
import { namesIn } from "../secrets/template.js";
import { DEFAULT_FLAGS, secretsOf, type Interrupts, type Settings } from "../suite/settings.js";
import type { ExploreFlags } from "./flags.js";
import { loadLead, type Lead } from "./start.js";
import { Folder } from "./write/folder.js";

/** Where the command tells how it is getting on. */
export interface Progress {
  say: (line: string) => void;
  /** A line that replaces the last. */
  show: (line: string) => void;
}

/** What the parts of one exploration share. */
export interface Exploring extends Progress {
  flags: ExploreFlags;
  app: JourneyApp;
  lead?: Lead;
  folder: Folder;
  secrets: Secrets;
  /** For replays. */
  settings: Settings;
  /** Its `signal` also aborts at the `deadline`, which is by the clock. */
  interrupts: Interrupts;
  deadline: number;
}

/** Refuses all that can be refused, before the app is started. */
export async function prepare(
  words: string[],
  flags: ExploreFlags,
  secretVariables: ReadonlyMap<string, string>,
  interrupts: Interrupts,
  progress: Progress,
): Promise<Exploring> {
  const deadline = clock.now() + flags.maxTime;
  const named = namedDesktop(flags);
  if (named) {
    const flag = `--${named.name} (or ${named.kind.flag.variable})`;
    throw new UsageError(`explore presses whatever it finds, so it runs only on a private desktop. Leave out ${flag}.`);
  }
  if (flags.agent && !flags.source) throw new UsageError("--agent reads the app's source, so it needs --source.");
  if (flags.after && (words.length > 0 || flags.url || flags.window))
    throw new UsageError("--after takes the app from its journey. Leave out the command, --url and --window.");
  if (!flags.after && words.length === 0 && !flags.url)
    throw new UsageError("Give the app's command after --, its --url, or a journey to start --after.");

  const { runsDir, secretsDir } = flags;
  const settings: Settings = {
    flags: { ...DEFAULT_FLAGS, ...screenFlagsOf(flags), runsDir, secretsDir, judge: "cues" },
    secretVariables,
  };
  const mask = secretsOf(settings).maskOutput;
  const say = (line: string): void => progress.say(mask(line));
  const lead = flags.after === undefined ? undefined : await loadLead(flags.after, say);
  const app = lead?.journey.app ?? appOf("explore", words, flags);
  const typed = lead ? typedIn(candsOf(lead.journey).flatMap(({ actions }) => actions)) : [];
  const secrets = secretsOf(settings, typed.flatMap(namesIn));
  const hasOnePort = Boolean(app.url && app.command);
  if (hasOnePort && flags.workers > 1)
    say("warning: Each worker would start the app's server on one port, so there is only one.");
  settings.flags.workers = hasOnePort ? 1 : flags.workers;

  const overdue = new AbortController();
  setTimeout(() => overdue.abort(new Halt("interrupted", "the time was up")), flags.maxTime).unref();
  const signal = AbortSignal.any([interrupts.signal, overdue.signal]);
  const source = flags.source && path.resolve(flags.source);
  return {
    ...{ app, lead, secrets, settings, deadline, say, show: progress.show },
    flags: { ...flags, source, output: path.resolve(flags.output) },
    folder: new Folder(flags.output),
    interrupts: { ...interrupts, signal },
  };
}
