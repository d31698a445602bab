import { Step, absent, click, fill, press, select } from "cuestep";
import { STEPS as SIGN_IN } from "./sign_in.js";

export { APP } from "./_phrases.js";

export const STEPS = [
  ...SIGN_IN,
  Step({ goal: "Open the New item form.", actions: [click("Add item")], cues: ["New item"] }),
  Step({
    goal: "Save a blue mug.",
    actions: [...fill("Name", "Blue mug"), select("Shelf", "Kitchen"), ...fill("Price", "8.50"), click("Save")],
    cues: ["Item saved", { row: ["Blue mug", "Kitchen", "8.50"] }, absent("Error")],
    holdMs: 700,
  }),
  Step({ goal: "Find it there after a reload.", actions: [press("F5")], cues: ["Blue mug", absent("Item saved")] }),
];
