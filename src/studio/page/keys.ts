import type { MODIFIERS } from "../../dsl/actions.js";

type Modifier = (typeof MODIFIERS)[number];

/** The browser's names that a chord spells otherwise. */
const NAMES: Record<string, string> = { " ": "space", Backspace: "BackSpace", ContextMenu: "Menu" };
const NAMED = /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F\d+|ContextMenu)$/;

export function modifiersOf({ ctrlKey, shiftKey, altKey, metaKey }: KeyboardEvent | MouseEvent): Modifier[] {
  const held: Partial<Record<Modifier, boolean>> = { ctrl: ctrlKey, shift: shiftKey, alt: altKey, super: metaKey };
  return (Object.keys(held) as Modifier[]).filter((key) => held[key]);
}

/** The chord that a key makes. Nothing for one that types text, or is only a modifier. */
export function chordOf(event: KeyboardEvent): string | undefined {
  const { key, ctrlKey, altKey, metaKey, isComposing } = event;
  const isCharacter = [...key].length === 1;
  // Option on a Mac, and AltGr elsewhere, type characters that the key does not have by itself.
  const isCommand = (ctrlKey || metaKey || (altKey && /^\w$/.test(key))) && !event.getModifierState("AltGraph");
  if (isComposing || !(isCharacter ? isCommand : NAMED.test(key))) return undefined;
  const name = NAMES[key] ?? (isCharacter ? key.toLowerCase() : key.replace("Arrow", ""));
  const isShiftInKey = isCharacter && !/^[\p{L} ]$/u.test(key);
  return [...modifiersOf(event).filter((each) => each !== "shift" || !isShiftInKey), name].join("+");
}
