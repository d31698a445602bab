import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import path from "node:path";
import { realPath } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { refuseIfTooLarge } from "../base/size-limits.js";
import { importsIfConstant } from "./constant-code.js";
import { isScript } from "./discover.js";
import { phraseFilesOf } from "./plain/phrase-files.js";
import { isPlain } from "./scenario.js";

/**
 * A digest of a journey's file and of all that it imports, if those are constants alone. While the digest is the same,
 * so is the journey, and an import of it has no effect. So it need not be imported again for its run.
 */
export function digestIfConstant(file: string): string | undefined {
  const texts = new Map<string, string>();
  const read = (each: string): string => {
    refuseIfTooLarge(each, "journey");
    texts.set(each, readText(each));
    return texts.get(each)!;
  };
  const isConstant = (module: string): boolean => {
    const real = realPath(module);
    if (texts.has(real)) return true;
    const imports = importsIfConstant(real, read(real));
    return imports?.every((name) => name === "cuestep" || isConstantAt(real, name)) ?? false;
  };
  const isConstantAt = (importer: string, name: string): boolean => {
    const module = moduleAt(importer, name);
    return module !== undefined && isConstant(module);
  };
  try {
    if (isPlain(file)) read(file);
    if (!(isPlain(file) ? phraseFilesOf(file) : [file]).every(isConstant)) return undefined;
  } catch {
    // The import will say what is wrong with it.
    return undefined;
  }
  return createHash("sha256")
    .update(JSON.stringify([...texts]))
    .digest("hex");
}

/** The script that a relative import means, if only one file can be meant. "./a.js" may stand for "./a.ts". */
function moduleAt(importer: string, name: string): string | undefined {
  if (!/^\.\.?\/.*\w$/.test(name)) return undefined;
  const { dir, base, name: stem } = path.parse(path.resolve(path.dirname(importer), name));
  const sought = isScript(base) ? stem : base;
  const isMeant = (each: string): boolean =>
    each === sought || (path.parse(each).name === sought && /\.([cm]?[jt]sx?|json)$/.test(each));
  const [only, another] = readdirSync(dir).filter(isMeant);
  return only && !another && isScript(only) ? path.join(dir, only) : undefined;
}
