import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UsageError, messageOf } from "../../base/errors.js";
import { Scope } from "../../process/scope.js";
import { Connection } from "./connection.js";

/** A property of the root window that names the kept desktop's folder. */
const PROPERTY = "_CUESTEP_DESKTOP";
const RECORD = "desktop.json";

export interface Kept {
  scope: Scope;
  /** The variables that lead to the desktop's display and bus. */
  addresses: NodeJS.ProcessEnv;
}

/** Leaves a desktop up, so that a later run finds its home and bus from the display's name alone. */
export async function keepDesktop(x: Connection, scope: Scope, addresses: NodeJS.ProcessEnv): Promise<void> {
  writeFileSync(scope.path(RECORD), JSON.stringify(addresses));
  x.client.ChangeProperty(0, x.root, await x.atom(PROPERTY), await x.atom("UTF8_STRING"), 8, Buffer.from(scope.dir));
  await x.sync();
  scope.keep();
}

export async function findKept(x: Connection): Promise<Kept | undefined> {
  const dir = (await x.property(x.root, PROPERTY)).toString();
  // Any client of the display can set the property, and `stop` removes the folder that it names.
  const isOurs = /\/cuestep-\w{6}$/.test(dir) && statSync(dir, { throwIfNoEntry: false })?.uid === process.getuid!();
  if (!isOurs || !existsSync(path.join(dir, "keep"))) return undefined;
  const addresses = JSON.parse(readFileSync(path.join(dir, RECORD), "utf8")) as NodeJS.ProcessEnv;
  return { scope: new Scope(dir), addresses };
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
