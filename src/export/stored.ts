import { existsSync } from "node:fs";
import { createTwoFilesPatch } from "diff";
import * as z from "zod";
import { UsageError, messageOf } from "../base/errors.js";
import { shortPath } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { writeOutput } from "../base/write-output.js";
import type { StoredPage } from "./structure.js";

const page = z.object({ step: z.int(), path: z.string(), outline: z.array(z.string()) });
const schema = z.object({
  version: z.literal(1),
  /** For each run: a journey's name, and its pages. */
  runs: z.array(z.object({ journey: z.string(), pages: z.array(page) })),
  /** The spec as it was written, before any edit. */
  draft: z.array(z.string()),
  isKeyByKey: z.boolean(),
  isRefined: z.boolean(),
});

/** What is stored beside a spec. */
export type Stored = z.infer<typeof schema>;

export function structureFileOf(spec: string): string {
  return spec.replace(/(\.(spec|test))?\.[cm]?ts$/, ".structure.json");
}

/** A file's text, with no byte order mark. */
export function readStored(spec: string): Stored | undefined {
  const file = structureFileOf(spec);
  if (!existsSync(file)) return undefined;
  try {
    return schema.parse(JSON.parse(readText(file)));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error).replaceAll(/\s+/g, " ") : messageOf(error);
    throw new UsageError(
      `${shortPath(file)} cannot be read: ${why}. It must be the JSON that export wrote, in UTF-8. Restore it, or export with --force.`,
    );
  }
}

export function writeStored(spec: string, stored: Stored): void {
  writeOutput(structureFileOf(spec), `${JSON.stringify(stored, null, 2)}\n`);
}

export interface Run {
  journey: string;
  pages: StoredPage[];
}

/** A diff for each page that is not as it was stored. With `isWhole`, a page that is no longer reached counts too. */
export function differences(stored: readonly Run[], now: readonly Run[], isWhole: boolean): string[] {
  const textOf = (each?: StoredPage): string => (each ? [`at ${each.path}`, ...each.outline, ""].join("\n") : "");
  return now.flatMap(({ journey, pages }, at) => {
    const old = stored[at]?.pages ?? [];
    const gone = isWhole ? old.filter(({ step }) => !pages.some((each) => each.step === step)) : [];
    const pairs = [
      ...pages.map((each) => ({
        then: old.find(({ step }) => (each.isAfterHalt ? step >= each.step : step === each.step)),
        each,
      })),
      ...gone.map((then) => ({ then, each: undefined })),
    ];
    return pairs.flatMap(({ then, each }) => {
      if (textOf(then) === textOf(each)) return [];
      const { step } = each ?? then;
      const patch = createTwoFilesPatch("stored", "now", textOf(then), textOf(each), undefined, undefined, {
        context: 3,
      });
      const where = step === 1 ? "the first page" : `the page after step ${step - 1}`;
      return [`In ${journey}, ${where} has changed:\n${patch.slice(patch.indexOf("\n@@") + 1).trimEnd()}`];
    });
  });
}
