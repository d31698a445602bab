import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";

/** In dist/. It holds the hash of what was built. */
export const STAMP = "sources.sha1";

/** Of all in a checkout that goes into its build. */
export function hashOfSources(root: string): string {
  const sources = readdirSync(path.join(root, "src"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => path.join(parentPath, name));
  const hash = createHash("sha1");
  for (const file of [...sources.sort(), path.join(root, "package-lock.json")])
    hash.update(`${path.relative(root, file)}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

/** Whether dist/ is the build of the sources as they are now. */
export function isBuilt(root: string): boolean {
  const stamp = path.join(root, "dist", STAMP);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === hashOfSources(root);
}
