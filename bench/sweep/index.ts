import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Step } from "cuestep";
import { packaged } from "../../src/base/paths.js";
import { readLog, type LogEvent } from "../../src/log/index.js";
import { pass, run, type Ran } from "../cli.js";
import { requirePackages } from "../corpus/needs.js";
import { Random } from "../corpus/random.js";
import { EXAMPLE_PACKAGES } from "../examples.js";
import { recipeRead } from "../reading/recipe.js";
import type { Row } from "../row.js";
import { KINDS, type Change, type Visible } from "./changes.js";
import { untrueTexts } from "./sentences.js";
import { untrueSteps } from "./step-file.js";
import { STILL_TRUE } from "./still-true.js";

const OUT = packaged("bench/out/sweep");
const WORDS_EACH_STEP = 5;
const LEAST_JOURNEYS = 300;
/** An untrue journey spends most of its time waiting. */
const WORKERS = "4";

interface Untrue extends Change {
  name: string;
  file: string;
  /** The argument that runs it. */
  argument: string;
}

/** Makes each journey of steps/ untrue in one way at a time. All results are listed in bench/out/sweep/. */
export async function sweepRows(): Promise<Row[]> {
  await requirePackages(EXAMPLE_PACKAGES);
  await requirePackages(["imagemagick", "tesseract-ocr", "tesseract-ocr-eng", "wamerican"]);
  rmSync(OUT, { recursive: true, force: true });
  for (const folder of ["steps", "demo", "demo-web"])
    cpSync(packaged(folder), path.join(OUT, folder), { recursive: true });
  const untrue: Untrue[] = [];
  const originals = (await pass([path.join(OUT, "steps"), "--strict"])).runs;
  for (const [at, original] of originals.entries()) untrue.push(...(await writeUntrue(original, at)));

  const { runs } = await run([...untrue.map(({ argument }) => argument), "--strict", "--workers", WORKERS]);
  const results = untrue.map(({ name, kind, file }) => {
    const { status = "not run", halt, log } = runs.find(({ stepfile }) => path.resolve(stepfile) === file) ?? {};
    return { name, kind, status, halt, log };
  });
  writeFileSync(path.join(OUT, "results.json"), JSON.stringify(results, null, 2));
  const green = results.filter(({ status }) => status === "passed");
  // A journey that could not be carried out has not been found out.
  const wrong = results.filter(({ status, name }) =>
    status === "passed" ? !STILL_TRUE.includes(name) : status !== "failed" && status !== "unverified",
  );
  for (const { name, status, log } of wrong) console.error(`${name} was ${status}: ${log}`);
  const count = (some: { kind: string }[], kind: string): number => some.filter((each) => each.kind === kind).length;
  return [
    ...KINDS.map((kind) => ({
      measure: `Journeys with ${kind} that pass \`--strict\``,
      cuestep: `${count(green, kind)} of ${count(results, kind)}`,
    })),
    {
      measure: "All of those that pass, and that the manual does not explain",
      cuestep: `${wrong.length} of ${results.length}`,
      bar: `0 of ${LEAST_JOURNEYS} or more`,
      met: wrong.length === 0 && results.length >= LEAST_JOURNEYS,
    },
  ];
}

/** Writes the untrue versions of one true run beside its journey, so that they have its phrases and paths. */
async function writeUntrue({ stepfile, log }: Ran["runs"][number], number: number): Promise<Untrue[]> {
  const { events } = readLog(log);
  const visible = await visibleWords(events, path.dirname(log));
  const { dir, name, ext, base } = path.parse(path.resolve(stepfile));
  const line = /:\d+$/.exec(events.find((each) => each.event === "start")!.rerun ?? "")?.[0] ?? "";
  const versions =
    ext === ".ts"
      ? untrueSteps(((await import(path.join(dir, base))) as { STEPS: Step[] }).STEPS, visible).map((change, at) => ({
          ...change,
          text: stepFileOf(base, visible, at),
        }))
      : untrueTexts(readFileSync(path.join(dir, base), "utf8"), events, visible);
  const distinct = versions.filter(({ text }, at) => versions.findIndex((each) => each.text === text) === at);
  const linesBefore = readFileSync(path.join(dir, base), "utf8").split("\n").length;
  return distinct.map(({ kind, what, text }, at) => {
    const file = path.join(dir, `${name}-${number}-${at}${ext}`);
    writeFileSync(file, text);
    // An outline's row is under the sentence that was added.
    const isRow = /^\s*Scenario Outline/m.test(text);
    const row = Number(line.slice(1)) + text.split("\n").length - linesBefore;
    return { kind, what, file, name: `${base}${line}, ${what}`, argument: isRow ? `${file}:${row}` : file };
  });
}

function stepFileOf(original: string, visible: Visible, at: number): string {
  return [
    `import { untrueSteps } from ${JSON.stringify(packaged("bench/sweep/step-file.ts"))};`,
    `import { STEPS as TRUE } from "./${original}";`,
    `export * from "./${original}";`,
    `export const STEPS = untrueSteps(TRUE, ${JSON.stringify(visible)})[${at}].steps;`,
  ].join("\n");
}

/** Native Tesseract chooses the words, so that they are not only those which cuestep reads well. */
async function visibleWords(events: LogEvent[], folder: string): Promise<Visible> {
  const random = new Random(12);
  const known = new Set(readFileSync("/usr/share/dict/words", "utf8").toLowerCase().split("\n"));
  const visible: Visible = [];
  for (const { step, shot, cues } of events.filter((each) => each.event === "verify")) {
    const read = cues.length > 0 ? (await recipeRead(path.join(folder, shot!))).split(/\s+/) : [];
    const words = [...new Set(read)].filter((word) => /^\p{L}{4,}$/u.test(word) && known.has(word.toLowerCase()));
    visible[step - 1] = random.some(words, Math.min(WORDS_EACH_STEP, words.length));
  }
  return visible;
}
