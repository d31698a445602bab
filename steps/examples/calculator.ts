// GTK 4: GNOME Calculator, whose keys have a sign or a digit that OCR could not be trusted with.
import { mkdirSync, writeFileSync } from "node:fs";
import { App, Step, click, press, type Hook } from "cuestep";

export const TAGS = ["example", "gtk4"];
export const APP = App({
  command: ["gnome-calculator"],
  window: "Calculator",
  cwd: "~",
  // With no graphics card, GTK 4 draws several times as fast through Cairo.
  env: { GSETTINGS_BACKEND: "keyfile", GSK_RENDERER: "cairo" },
});

export const SETUP: Hook = ({ home }) => {
  // Or it would download exchange rates at each start.
  mkdirSync(`${home}/.config/glib-2.0/settings`, { recursive: true });
  writeFileSync(`${home}/.config/glib-2.0/settings/keyfile`, "[org/gnome/calculator]\nrefresh-interval=0\n");
};

const keys = (...names: string[]) => names.map((name) => click({ role: "button", name }));

export const STEPS = [
  Step({
    goal: "Enter 12 × 7.",
    actions: keys("1", "2", "×", "7"),
    cues: [{ role: "textbox", value: "12×7" }],
  }),
  Step({
    goal: "Work it out.",
    actions: keys("="),
    cues: [{ role: "textbox", value: 84 }],
  }),
  Step({
    goal: "Copy the result.",
    actions: [press("ctrl+c")],
    cues: [{ clipboard: "84", exact: true }],
  }),
  Step({
    goal: "Undo the sum.",
    actions: keys("Undo"),
    cues: [{ role: "textbox", value: "12×7" }],
  }),
];
