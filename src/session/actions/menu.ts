import * as z from "zod";
import { quoted } from "../../dsl/parts.js";
import { pattern } from "../../dsl/schema-parts.js";
import type { TextCue } from "../../dsl/text.js";
import { tagTarget } from "../../evidence/targets/kinds.js";
import { TREE } from "../../evidence/needs.js";
import { clickOn } from "./click.js";
import type { ActionKind, ActionOf } from "./kind.js";

export const menuAction: ActionKind<ActionOf<"menu">> = {
  shape: { path: z.array(pattern).min(1, 'menu() needs a menu and its item, as in menu("File", "Save").') },
  needs: () => TREE,
  async perform({ path }, acting) {
    const [first, ...rest] = path.map(withoutDots);
    await clickOn(acting, tagTarget({ label: first!, role: "menuitem" }), { opensMenu: rest.length > 0 });
    for (const menuItem of rest) await clickOn(acting, tagTarget({ menuItem, role: "menuitem" }));
  },
  describe: ({ path }) => `choose ${path.map(quoted).join(" > ")}`,
};

/** Few menus draw the dots in a way that can be read. */
function withoutDots(name: TextCue): TextCue {
  return typeof name === "string" ? name.replace(/(?<=.)(\.{3}|…)$/, "") : name;
}
