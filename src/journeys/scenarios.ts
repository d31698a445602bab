import { readFileSync } from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";
import type { Journey } from "../runner/journey.js";
import { isScript, type Found } from "./discover.js";
import { AUTHORED_MARK, type Looks, type Scenario } from "./scenario.js";
import { isSelected, type Filters } from "./select.js";

/** The scenarios that `file:line` names: one, or an outline's rows. With no line, all of them. */
export function scenariosAt({ file, line }: Pick<Found, "file" | "line">, listed: Scenario[] | string): Scenario[] {
  const all = typeof listed === "string" ? [] : listed;
  const named = all.filter((each) => line === undefined || each.line === line || each.outlineLine === line);
  if (named.length > 0) return named;
  const names = all.map((each) => nameOf(path.relative(".", file), each));
  throw new UsageError([`No scenario starts at line ${line}. There are:`, ...names].join("\n  "));
}

/** It starts with the argument that runs the scenario alone. */
export function nameOf(file: string, { line, title }: Scenario): string {
  return `${file}:${line} ${title}`.trim();
}

/** Turns plain-language files into runs, and gathers what is wrong in all of them, so that it is told at once. */
export class Scenarios {
  readonly #faults = new Set<string>();
  readonly #taken = new Set<string>();
  #hasUnknown = false;

  constructor(
    private readonly files: readonly Found[],
    private readonly filters: Filters,
    private readonly notice: (text: string) => void,
  ) {}

  /** Notes beside step files may list steps to follow by hand, and must not stop those from running. */
  leftOut({ certain }: Found): Looks[] {
    return certain ? [] : this.files.some(({ file }) => isScript(file)) ? ["notes", "likely"] : ["notes"];
  }

  of(found: Found, listed: Scenario[] | Looks): (Found & { journey: Journey })[] {
    if (listed === "likely") this.notice(`${found.name} has steps but starts no app, so it is taken for notes.`);
    if (typeof listed === "string") return [];
    return scenariosAt(found, listed).flatMap((scenario) => {
      const { journey, line, tags, faults, unknown } = scenario;
      const name = nameOf(found.name, scenario);
      if (this.#taken.has(name)) return [];
      this.#taken.add(name);
      if (journey) return [{ ...found, name, line, journey }];
      if (!isSelected(name, tags, this.filters)) return [];
      const authored = faults.length === 0 && authoredAmong(this.files, scenario);
      if (authored) this.notice(`${authored.name} was authored from ${name}, and runs in its place.`);
      else for (const fault of [...faults, ...unknown]) this.#faults.add(fault);
      this.#hasUnknown ||= !authored && unknown.length > 0;
      return [];
    });
  }

  refuseFaults(): void {
    if (this.#faults.size === 0) return;
    const advice = "\nUse the vocabulary, define a phrase in _phrases.ts, or have `cuestep author` write a step file.";
    throw new UsageError(["Nothing was run:", ...this.#faults].join("\n  ") + (this.#hasUnknown ? advice : ""));
  }
}

/** The step file that stands for a scenario. */
export function authoredAmong(files: readonly Found[], { digest }: Scenario): Found | undefined {
  return files.find(({ file }) => isScript(file) && readFileSync(file, "utf8").includes(`${AUTHORED_MARK} ${digest}`));
}
