// LibreOffice Calc: cells by their address, a toolbar of icons, and the order of rows.
import { mkdirSync, writeFileSync } from "node:fs";
import { App, Step, click, typeText, type Hook } from "cuestep";

export const TAGS = ["example", "libreoffice"];
export const APP = App({
  command: ["soffice", "--calc", "--norestore", "--nologo"],
  window: "Untitled 1 - LibreOffice Calc",
  cwd: "~",
  env: { SAL_USE_VCLPLUGIN: "gtk3" },
  startMs: 60_000,
});

export const SETUP: Hook = ({ home }) => {
  // Or a first start would show a tip of the day.
  mkdirSync(`${home}/.config/libreoffice/4/user`, { recursive: true });
  writeFileSync(
    `${home}/.config/libreoffice/4/user/registrymodifications.xcu`,
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Office.Common/Misc">
      <prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item></oor:items>`,
  );
};

const cell = (name: string) => ({ role: "cell", name }) as const;
const settleMs = 10_000;

export const STEPS = [
  Step({
    goal: "Enter three prices.",
    actions: [click(cell("B2")), typeText("Pear\t3.25\nTeapot\t18.75\nApple\t1.45\n")],
    cues: [{ ...cell("B2"), value: "Pear" }, { row: ["Teapot", "18.75"] }],
    settleMs,
  }),
  Step({
    goal: "Add them up.",
    actions: [click(cell("C6")), typeText("=SUM(C2:C4)\n")],
    cues: [{ ...cell("C6"), value: 23.45 }],
    settleMs,
  }),
  Step({
    goal: "Sort the rows by name.",
    actions: [
      click(cell("B2")),
      click(cell("C4"), { modifiers: ["shift"] }),
      click({ role: "button", name: "Sort Ascending" }),
    ],
    cues: [{ inOrder: ["Apple", "Pear", "Teapot"] }, { row: ["Apple", "1.45"] }],
    settleMs,
  }),
  Step({
    goal: "Make them bold.",
    actions: [click({ role: "button", name: "Bold" })],
    cues: [{ role: "button", name: "Bold", checked: true }],
    settleMs,
  }),
];
