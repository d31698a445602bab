import { UsageError, messageOf } from "../../base/errors.js";
import type { Scope } from "../../process/scope.js";
import { keepScope, keptIn, type Kept } from "../app/kept.js";
import { Connection } from "./connection.js";

/** A property of the root window that names the kept desktop's folder. */
const PROPERTY = "_CUESTEP_DESKTOP";

/** Leaves a desktop up, so that a later run finds its home and bus from the display's name alone. */
export async function keepDesktop(x: Connection, scope: Scope, variables: NodeJS.ProcessEnv): Promise<void> {
  x.client.ChangeProperty(0, x.root, await x.atom(PROPERTY), await x.atom("UTF8_STRING"), 8, Buffer.from(scope.dir));
  await x.sync();
  keepScope(scope, variables);
}

export async function findKept(x: Connection): Promise<Kept<NodeJS.ProcessEnv> | undefined> {
  return keptIn((await x.property(x.root, PROPERTY)).toString());
}

/** Ends what `--keep` left on a display, and nothing else. */
export async function stopKept(display: string): Promise<void> {
  const x = await Connection.open(display).catch((error: unknown) => {
    throw new UsageError(messageOf(error));
  });
  const kept = await findKept(x).finally(() => x.close());
  if (!kept) throw new UsageError(`Nothing on display ${display} was left by --keep, so nothing was stopped.`);
  await kept.scope.destroy();
}
