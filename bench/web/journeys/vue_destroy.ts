import { Step, absent, click, fill, hover, never, press, typeText } from "cuestep";
import { appAt } from "./_phrases.js";

export const APP = appAt("todomvc/vue/");

export const STEPS = [
  Step({
    goal: "Add two todos.",
    actions: [...fill("What needs to be done?", "Pay rent"), press("enter"), typeText("Book flights\n")],
    cues: [{ role: "listitem", name: "Book flights" }, "2 items left"],
  }),
  Step({
    goal: "Destroy the first.",
    actions: [hover("Pay rent"), click({ role: "button", near: "Pay rent" })],
    cues: [absent("Pay rent"), "Book flights", never("0 items left")],
  }),
];
