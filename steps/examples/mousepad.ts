// GTK 3: a menu that stays open between steps, a native file chooser, a title that changes, and an app that quits.
import { App, Cand, Step, absent, checkFile, click, press, typeText } from "cuestep";

export const TAGS = ["example", "gtk3"];
export const APP = App({ command: ["mousepad"], window: "Mousepad" });

const ESCAPE = Cand({ id: "escape", does: "Close the menu or dialog", actions: [press("esc")] });

export const STEPS = [
  Step({
    goal: "Write a note.",
    cands: [Cand({ id: "write", does: "Type the note", once: true, actions: [typeText("Buy oat milk\n")] }), ESCAPE],
    done: "The editor holds 'Buy oat milk'.",
    cues: ["Buy oat milk"],
  }),
  Step({
    goal: "Open the File menu.",
    cands: [Cand({ id: "file-menu", does: "Click File", actions: [click("File")] })],
    done: "The menu offers 'Save As'.",
    cues: ["Save As"],
  }),
  Step({
    goal: "Choose Save As.",
    cands: [Cand({ id: "save-as", does: "Click Save As", when: ["New Window"], actions: [click("Save As")] }), ESCAPE],
    done: "A file chooser with a 'Cancel' button is open.",
    cues: ["Cancel", absent("New Window")],
    settleMs: 10_000,
  }),
  Step({
    goal: "Save the note in the home folder.",
    cands: [
      Cand({
        id: "name-it",
        does: "Type the name",
        once: true,
        actions: [press("ctrl+a"), typeText("~/shopping.txt\n")],
      }),
      ESCAPE,
    ],
    done: "The chooser has closed, and the title has 'shopping.txt'.",
    cues: ["shopping.txt", absent("Cancel")],
    settleMs: 10_000,
    check: checkFile({ path: "~/shopping.txt", equals: "Buy oat milk\n" }),
  }),
  Step({
    goal: "Quit.",
    cands: [Cand({ id: "quit", does: "Press Ctrl+Q", actions: [press("ctrl+q")] })],
    done: "The editor has quit.",
    exits: true,
    settleMs: 10_000,
  }),
];
