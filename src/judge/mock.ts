import type { Judge } from "./judge.js";

/** Shows that actions land, never that the app is right. */
export function createJudge(): Judge {
  return {
    name: "mock",
    blind: true,
    pick: ({ table }) => Promise.resolve({ id: table[0]!.id, confidence: 1 }),
    score: () => Promise.resolve(null),
  };
}
