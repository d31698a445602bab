import path from "node:path";
import { packaged } from "../src/base/paths.js";
import { run } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { countRow, type Row } from "./row.js";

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
  const repeat = ["--repeat", REPEATS];
  const rows = [
    rowOf(`Five plain journeys on the demo, ${REPEATS} times each: passed`, await verdictsOf(DEMO, [], repeat)),
    rowOf(`Three on other apps, ${REPEATS} times each: passed`, await verdictsOf(OTHER_APPS, [], repeat)),
  ];
  const withBugs: boolean[] = [];
  for (const [DEMO_BUG, halting] of Object.entries(MEETS))
    withBugs.push(...(await verdictsOf(DEMO, halting, [], { DEMO_BUG })));
  return [...rows, rowOf("The five with each bug: failed if they meet it, and else passed", withBugs)];
}

/** Gives whether each run's verdict was right. */
async function verdictsOf(
  names: string[],
  halting: string[],
  args: string[],
  env?: Record<string, string>,
): Promise<boolean[]> {
  const { runs } = await run([...names.map((name) => packaged(`steps/plain/${name}`)), "--strict", ...args], env);
  return runs.map(({ stepfile, status, log }) => {
    const isRight = status === (halting.includes(path.basename(stepfile)) ? "failed" : "passed");
    if (!isRight) console.error(`A run was ${status}, and should not be: ${log}`);
    return isRight;
  });
}

function rowOf(measure: string, verdicts: boolean[]): Row {
  return countRow(measure, verdicts.filter(Boolean).length, verdicts.length);
}
