import { readFile } from "node:fs/promises";
import path from "node:path";
import { Cand, Step, absent, press, typeText, type Context } from "cuestep";
import { STEPS as OPEN_FORM } from "./demo_open_form.js";

export { APP } from "./demo_open_form.js";

const FILL = Cand({
  id: "fill",
  does: "Fill in the four fields",
  when: ["New item"],
  once: true,
  actions: [typeText("Blue mug\tKitchen\t12\t8.50")],
});
const SUBMIT = Cand({
  id: "submit",
  does: "Submit the form",
  when: ["New item"],
  once: true,
  actions: [press("enter")],
});
const CANCEL = Cand({ id: "cancel", does: "Leave the form", actions: [press("esc")] });

async function isStoredOnce({ home }: Context): Promise<boolean> {
  const stored = await readFile(path.join(home, ".local/share/stockroom/items.json"), "utf8");
  const mugs = (JSON.parse(stored) as { name: string; price: string }[]).filter(({ name }) => name === "Blue mug");
  return mugs.length === 1 && mugs[0]?.price === "8.50";
}

export const STEPS = [
  ...OPEN_FORM,
  Step({
    goal: "Fill in the item.",
    cands: [FILL, CANCEL],
    done: "The form holds 'Blue mug' and the price '8.50'.",
    cues: ["Blue mug", "8.50"],
  }),
  Step({
    goal: "Save it.",
    cands: [SUBMIT, CANCEL],
    done: "The list shows 'Blue mug' at '8.50', with the toast 'Item saved'.",
    cues: ["Item saved", "Blue mug", "8.50", absent("Error")],
    holdMs: 700,
    check: isStoredOnce,
  }),
];
