import type { Role } from "../../dsl/widgets.js";

/** What a tester calls each role, as patterns. One that ends another comes after it. */
const WORDS: [pattern: string, role: Role][] = [
  ["radio button", "radio"],
  ["spin (?:button|box)", "spinbutton"],
  ["button", "button"],
  ["check ?box", "checkbox"],
  ["switch", "switch"],
  ["combo ?box|drop-?down|select box", "combobox"],
  ["(?:text )?(?:field|box)|input", "field"],
  ["slider", "slider"],
  ["progress bar", "progressbar"],
  ["menu item", "menuitem"],
  ["column header", "columnheader"],
  ["link", "link"],
  ["tab", "tab"],
  ["cell", "cell"],
  ["row", "row"],
  ["(?:list )?item", "listitem"],
  ["option", "option"],
  ["list", "list"],
  ["table", "table"],
  ["tree", "tree"],
  ["toolbar", "toolbar"],
  ["group", "group"],
  ["heading", "heading"],
  ["dialog", "dialog"],
  ["window", "window"],
];

/** A pattern for any of them. */
export const ROLE_WORD = `(?:${WORDS.map(([pattern]) => pattern).join("|")})`;

export function roleCalled(word: string): Role {
  return WORDS.find(([pattern]) => new RegExp(`^(?:${pattern})$`, "i").test(word))![1];
}

/** What a sentence calls a role, if it has a word for it. */
export function wordFor(role: string): string | undefined {
  const spellings = {
    checkbox: "checkbox",
    combobox: "combobox",
    textbox: "field",
    searchbox: "field",
    listitem: "item",
    spinbutton: "spin button",
  };
  return spellings[role as keyof typeof spellings] ?? WORDS.find(([, each]) => each === role)?.[0];
}
