import { Step, absent, click, fill, press, typeText } from "cuestep";
import { appAt } from "./_phrases.js";

export const APP = appAt("tiddlywiki/");

export const STEPS = [
  Step({
    goal: "Start a tiddler.",
    actions: [click({ role: "button", name: "new tiddler" })],
    cues: ["Add a new field"],
  }),
  Step({
    goal: "Write it, in the editor's frame.",
    actions: [press("ctrl+a"), typeText("Shopping"), ...fill("Type the text for this tiddler", "Apples and pears")],
    cues: ["Apples and pears"],
  }),
  Step({
    goal: "Keep it.",
    actions: [click({ role: "button", name: /^Confirm changes/ })],
    cues: [{ role: "heading", name: "Shopping" }, "Apples and pears", absent("Add a new field")],
  }),
];
