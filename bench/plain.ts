import path from "node:path";
import { packaged } from "../src/base/paths.js";
import { run } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import type { Row } from "./row.js";

const REPEATS = "5";
const SAVES = ["add_item.feature", "restart.md", "inventaire.feature"];
const OPENS_FORM = [...SAVES, "form_errors.feature"];
const DEMO = [...OPENS_FORM, "sign_in.feature"];
const OTHER_APPS = ["mousepad.feature", "text_editor.md", "sqlite_browser.feature"].map((name) => `other-apps/${name}`);

/** The journeys that go through each implanted bug. They must halt on it, and the others must still pass. */
const MEETS: Record<string, string[]> = {
  "sign-in-refused": DEMO,
  "form-never-opens": OPENS_FORM,
  "toast-covers-item": SAVES,
  "save-stores-nothing": SAVES,
  "wrong-price": SAVES,
  "late-error": SAVES,
  "crash-on-save": SAVES,
};

/** The journeys of steps/plain/, on working apps and against every bug of the demo. */
export async function plainRows(): Promise<Row[]> {
  await requirePackages(["mousepad", "gnome-text-editor", "sqlitebrowser"]);
  const rows = [
    await rowOf(`Five plain journeys on the demo, ${REPEATS} times each: passed`, DEMO, [], ["--repeat", REPEATS]),
    await rowOf(`Three on other apps, ${REPEATS} times each: passed`, OTHER_APPS, [], ["--repeat", REPEATS]),
  ];
  for (const [bug, halting] of Object.entries(MEETS)) {
    rows.push(
      await rowOf(`The five with ${bug}: ${halting.length} halt, the rest pass`, DEMO, halting, [], { DEMO_BUG: bug }),
    );
  }
  return rows;
}

async function rowOf(
  measure: string,
  names: string[],
  halting: string[],
  args: string[],
  env?: Record<string, string>,
): Promise<Row> {
  const { runs } = await run([...names.map((name) => packaged(`steps/plain/${name}`)), "--strict", ...args], env);
  const wrong = runs.filter(
    ({ stepfile, status }) => status !== (halting.includes(path.basename(stepfile)) ? "failed" : "passed"),
  );
  for (const { status, log } of wrong) console.error(`A run was ${status}, and should not be: ${log}`);
  return {
    measure,
    cuestep: `${runs.length - wrong.length} of ${runs.length} runs`,
    bar: "all",
    met: wrong.length === 0,
  };
}
