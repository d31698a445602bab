import type { Role } from "../../dsl/widgets.js";
import type { Scene } from "../../evidence/observation.js";
import { ITEMS, LISTS, cellsOf } from "../../evidence/tree/find.js";
import { whyHidden } from "../../evidence/tree/shown.js";
import type { Widget } from "../../evidence/tree/tree.js";
import { FIELDS, keyOf, type Control } from "./control.js";
import type { Layer } from "./layer.js";

// prettier-ignore
const PRESSED: readonly Role[] = [
  "button", "link", "tab", "checkbox", "radio", "switch", "combobox", "menuitem", "menuitemcheckbox", "menuitemradio",
  "columnheader",
];
/** Their neighbours of the same role are most likely more of the same. */
const ALIKE: readonly Role[] = [...ITEMS, "radio", "menuitemradio", "menuitemcheckbox", "columnheader"];
const OPENS_MENU = /^(main |primary |application |open )?menu$|^more( options| actions)?$/i;

/** The controls of a layer, by its tree. Those that a web page has out of view count too. */
export function treeControls(scene: Scene, { widgets, kind }: Layer): Control[] {
  const tree = scene.tree!;
  const isPage = tree.widgets[0]?.url !== undefined;
  return widgets.flatMap((widget): Control[] => {
    const { role, inView, enabled, checked, url, isPassword } = widget;
    const above = ancestorsOf(widget);
    const isPart = kind !== "menu" && above.some((each) => ["combobox", "spinbutton"].includes(each.role));
    if (isPart || ![...PRESSED, ...FIELDS, ...ITEMS].includes(role)) return [];
    // A page's list is seldom more than its layout.
    if (isPage && ["row", "listitem"].includes(role) && widget.selected === undefined) return [];
    const name = ITEMS.includes(role) ? nameOfItem(scene, widget) : widget.name;
    const scroll = isPage && /\p{L}{3}/u.test(name) ? wayTo(scene, widget) : undefined;
    if ((ITEMS.includes(role) && name === "") || (!scroll && whyHidden(scene, tree, widget))) return [];

    // A combobox with no label goes by its choice.
    const key = keyOf(role, role === "combobox" && name === widget.value ? "" : name);
    const isInBar = widget.parent?.role === "menubar";
    const list = above.find((each) => LISTS.includes(each.role));
    const isItem = ITEMS.includes(role) || above.some((each) => ITEMS.includes(each.role));
    const holder = isItem ? list : ALIKE.includes(role) ? widget.parent : undefined;
    return [
      {
        ...{ key, role, name, box: inView, enabled, checked, isItem, scroll, url, isPassword },
        holdsPath: /^(~|\.{0,2})\//.test(widget.value ?? ""),
        isChrome:
          isInBar || ["tab", "link", "columnheader"].includes(role) || above.some((each) => each.role === "toolbar"),
        opensMenu: isInBar || (role === "button" && OPENS_MENU.test(name)),
        group: holder && `${role} in ${keyOf(holder.role, holder.name)}`,
      },
    ];
  });
}

export function ancestorsOf({ parent }: Widget): Widget[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** A row goes by its first cell that has words. */
function nameOfItem({ tree }: Scene, item: Widget): string {
  const texts = cellsOf(tree!, item).map(({ value, name }) => value ?? name);
  return texts.find((text) => /\p{L}{2}/u.test(text)) ?? item.name;
}

function wayTo({ frame }: Scene, { box }: Widget): Control["scroll"] {
  if (box.x < 0 || box.x >= frame.width || box.width <= 2) return undefined;
  const { y, height } = box;
  return y + height / 2 > frame.height ? "down" : y + height / 2 < 0 ? "up" : undefined;
}
