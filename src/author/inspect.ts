import { UsageError } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { namedDesktop, type DesktopChoice } from "../desktop/registry.js";
import { TREE } from "../evidence/needs.js";
import { checkApp } from "../journeys/loose-parts.js";
import { redactorOf } from "../secrets/redactor.js";
import { withSession } from "../session/start.js";
import { appOf, type AppFlags } from "./command.js";
import { steadyView } from "./init/first-screen.js";

/** A page in a browser engine joins the tree a moment after it is first asked for. */
const WHOLE_TREE_MS = 3000;

export interface InspectFlags extends DesktopChoice, AppFlags {
  secretsDir: string;
}

/** What can be targeted on an app's first screen, or on the one that it shows now. Secrets are masked. */
export interface Inspection {
  window?: string;
  /** One to a line, indented. */
  widgets: string[];
  /** Why there are no widgets, or why some may be missing. */
  gap?: string;
  lines: string[];
}

export async function inspect(
  words: string[],
  flags: InspectFlags,
  variables: ReadonlyMap<string, string>,
  signal: AbortSignal,
): Promise<Inspection> {
  const { window, lang } = flags;
  const isStarted = words.length > 0 || flags.url !== undefined;
  if (!isStarted && !namedDesktop(flags))
    throw new UsageError(
      "Give the app's command after --, or its --url, or attach to a desktop with --display or --cua.",
    );
  const app = isStarted ? appOf("inspect", words, flags) : window ? checkApp({ window, lang }) : undefined;
  const secrets = redactorOf({ dir: flags.secretsDir, variables });
  return withSession({ app, flags, secrets, dir: process.cwd(), signal }, async (session) => {
    await steadyView(session);
    const view = await session.wait({
      needs: TREE,
      ms: WHOLE_TREE_MS,
      until: ({ observation }) => !observation.tree!.gap,
    });
    const { title, tree } = view.observation;
    const mask = (text?: string): string | undefined => text && secrets.maskOutput(text);
    return {
      window: mask(title),
      widgets: view.outline(Infinity) ?? [],
      gap: mask(tree!.gap),
      lines: view.concealed.lines,
    };
  }).catch((error: unknown) => {
    throw error instanceof Halt ? new Halt(error.reason, secrets.maskOutput(error.message)) : error;
  });
}
