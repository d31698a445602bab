import { existsSync } from "node:fs";
import { readText } from "../../base/read-text.js";
import { refuseExtra } from "../extra-arguments.js";
import { checkOf, compareText, located, type Check, type Expected, type Spec } from "./expected.js";

export interface FileCheck extends Expected {
  /** `~/` is the app's home. Any other relative path starts at the step file. */
  path: string;
  /** Default: true. */
  exists?: boolean;
}

/**
 * Waits for a file to exist, to hold something, or to go.
 * @example check: checkFile({ path: "~/notes.txt", contains: "Buy milk" })
 */
export function checkFile(spec: Spec<FileCheck>): Check {
  refuseExtra(checkFile, arguments);
  return checkOf(spec, ["path", "exists"], ({ path, exists = true, ...expected }, ctx) => {
    const file = located(path, ctx);
    if (existsSync(file) !== exists) throw new Error(`${path} ${exists ? "does not exist" : "exists"}.`);
    if (Object.keys(expected).length > 0) compareText(path, readText(file), expected);
    return Promise.resolve();
  });
}
