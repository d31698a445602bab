/** The candidates that end every table, by id, with what each does. */
export const BUILTIN_CANDIDATES = {
  "already-done": "Do nothing: the screen already shows that the step is done",
  reobserve: "Do nothing yet and look again: the app may still be working",
  abstain: "Give up: no candidate fits this screen",
} as const;

export function isBuiltin(id: string): boolean {
  return Object.hasOwn(BUILTIN_CANDIDATES, id);
}
