// GTK 4: GNOME Text Editor, with a paste and a search that counts its matches.
import { writeFileSync } from "node:fs";
import { App, Cand, Step, absent, checkFile, paste, press, typeText, type Hook } from "cuestep";

export const TAGS = ["example", "gtk4"];
export const APP = App({
  command: ["sh", "-c", 'exec gnome-text-editor "$HOME/plan.txt"'],
  window: "plan.txt",
  // Software OpenGL, GTK 4's choice under Xvfb, is several times slower to start.
  env: { GSK_RENDERER: "cairo" },
});

export const SETUP: Hook = ({ home }) => writeFileSync(`${home}/plan.txt`, "Water the ferns\n");

const ESCAPE = Cand({ id: "escape", does: "Close whatever is in the way", actions: [press("esc")] });

export const STEPS = [
  Step({
    goal: "Add a line.",
    cands: [
      Cand({
        id: "add",
        does: "Paste a line at the end",
        when: ["Water the ferns"],
        once: true,
        actions: [press("ctrl+End", "enter"), paste("Repot the basil")],
      }),
      ESCAPE,
    ],
    done: "The text has 'Repot the basil' too.",
    cues: ["Water the ferns", "Repot the basil"],
    settleMs: 10_000,
  }),
  Step({
    goal: "Search for a word.",
    cands: [
      Cand({
        id: "search",
        does: "Open the search bar and type",
        once: true,
        actions: [press("ctrl+f"), typeText("the")],
      }),
      ESCAPE,
    ],
    done: "The search bar counts two matches.",
    cues: [/of ?2\b/],
    settleMs: 10_000,
  }),
  Step({
    goal: "Close the search bar, and save.",
    cands: [Cand({ id: "save", does: "Press Escape, then Ctrl+S", actions: [press("esc", "ctrl+s")] })],
    done: "The count has gone.",
    cues: ["Repot the basil", absent(/of ?2\b/)],
    settleMs: 10_000,
    check: checkFile({ path: "~/plan.txt", equals: "Water the ferns\nRepot the basil\n" }),
  }),
];
