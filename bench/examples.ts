import path from "node:path";
import { packaged } from "../src/base/paths.js";
import { run } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { countRow, type Row } from "./row.js";

const DARK = { GTK_THEME: "Adwaita:dark", ADW_DEBUG_COLOR_SCHEME: "prefer-dark", QT_STYLE_OVERRIDE: "adwaita-dark" };

export const EXAMPLE_PACKAGES = `mousepad gnome-text-editor sqlitebrowser sqlite3 chromium at-spi2-core keepassxc
  gnome-calculator libreoffice-calc libreoffice-gtk3`.split(/\s+/);

const WAYS: [measure: string, args: string[], env?: Record<string, string>][] = [
  ["20 times each", ["--repeat", "20"]],
  ["in a dark theme", [], DARK],
  ["at 1280x800", ["--size", "1280x800"]],
];

/** The journeys of steps/examples/, unedited. Flaky counts as not passed. */
export async function exampleRows(): Promise<Row[]> {
  await requirePackages([...EXAMPLE_PACKAGES, "adwaita-qt"]);
  const rows: Row[] = [];
  for (const [way, args, env] of WAYS) {
    const { runs } = await run([packaged("steps/examples"), "--strict", ...args], env);
    const others = runs.filter(({ status }) => status !== "passed");
    for (const { stepfile, log } of others) console.error(`${path.basename(stepfile)} did not pass: ${log}`);
    rows.push(countRow(`The seven examples, ${way}: passed`, runs.length - others.length, runs.length));
  }
  return rows;
}
