import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Scope } from "../../process/scope.js";

const RECORD = "desktop.json";

/** A desktop that `--keep` has left up, and what a later run needs to know of it. */
export interface Kept<Facts> {
  scope: Scope;
  facts: Facts;
}

export function keepScope(scope: Scope, facts: object): void {
  writeFileSync(scope.path(RECORD), JSON.stringify(facts));
  scope.keep();
}

/** The folder's name may come from anyone, and `stop` removes it. So it counts only if it is a kept scope of this user's. */
export function keptIn<Facts>(dir: string): Kept<Facts> | undefined {
  const isOurs = /\/cuestep-\w{6}$/.test(dir) && statSync(dir, { throwIfNoEntry: false })?.uid === process.getuid!();
  if (!isOurs || !existsSync(path.join(dir, "keep"))) return undefined;
  return { scope: new Scope(dir), facts: JSON.parse(readFileSync(path.join(dir, RECORD), "utf8")) as Facts };
}
