// Qt 5: KeePassXC's settings, where what matters is which boxes are ticked and which are disabled.
import { mkdirSync, writeFileSync } from "node:fs";
import { App, Step, absent, checkFile, click, fill, menu, select, setChecked, type Hook } from "cuestep";

export const TAGS = ["example", "qt"];
export const APP = App({ command: ["keepassxc"], window: "KeePassXC", cwd: "~" });

const SETTINGS = ".config/keepassxc/keepassxc.ini";

export const SETUP: Hook = ({ home }) => {
  // Or it would ask whether to look for a newer version.
  mkdirSync(`${home}/.config/keepassxc`, { recursive: true });
  writeFileSync(`${home}/${SETTINGS}`, "[General]\nUpdateCheckMessageShown=true\n");
};

const LOCK = "Lock databases after inactivity of";
const DELAY = { role: "spinbutton", name: "Database lock timeout seconds" } as const;

export const STEPS = [
  Step({
    goal: "Open the settings.",
    actions: [menu("Tools", "Settings")],
    cues: ["Application Settings", { role: "checkbox", name: "Remember previously used databases", checked: true }],
  }),
  Step({
    goal: "Go to the Security page.",
    actions: [select({ role: "list" }, "Security")],
    cues: [
      { role: "checkbox", name: LOCK, checked: false },
      { ...DELAY, enabled: false },
    ],
  }),
  Step({
    goal: "Lock after a while.",
    actions: [setChecked(LOCK, true)],
    cues: [{ ...DELAY, enabled: true, value: 240 }],
  }),
  Step({
    goal: "Make that five minutes.",
    actions: fill(DELAY, "300\t"),
    cues: [{ ...DELAY, value: 300 }],
  }),
  Step({
    goal: "Keep the settings.",
    actions: [click({ role: "button", name: "OK" })],
    cues: ["Welcome to KeePassXC", absent({ role: "checkbox", name: LOCK })],
    check: checkFile({ path: `~/${SETTINGS}`, contains: "LockDatabaseIdleSeconds=300" }),
  }),
];
