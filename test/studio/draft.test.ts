import { symlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Draft, movedCursor } from "../../src/studio/draft.js";
import { newFile } from "../../src/studio/project.js";
import { Workspace } from "../support/workspace.js";

const stepsOf = (...goals) =>
  `import { Step } from "cuestep";\nexport const STEPS = [\n${goals.map((goal) => `  Step({ goal: "${goal}", cues: ["x"] }),\n`).join("")}];\n`;

function draftOf(text) {
  const ws = new Workspace();
  const file = ws.write("project/journey.ts", text);
  vi.spyOn(process, "cwd").mockReturnValue(ws.path("project"));
  onTestFinished(() => vi.restoreAllMocks());
  return { ws, file, draft: new Draft(file), saved: () => ws.read("project/journey.ts") };
}

test("changes are undone and redone, and one that would not parse is refused", () => {
  const { draft, saved } = draftOf(stepsOf("A", "B"));
  draft.change((text, format) => format.without(text, 0));
  expect(() => draft.change((text) => `${text}(`)).toThrow("could not be parsed");
  draft.undo();
  expect(draft.isSaved).toBe(true);
  draft.redo();
  draft.save();

  expect(saved()).toBe(stepsOf("B"));
});

test("an editor's change is kept, even one made just before a save, and no undo takes it back", () => {
  const { ws, draft, saved } = draftOf(stepsOf("A", "B", "C"));
  draft.change((text, format) => format.without(text, 0));
  ws.write("project/journey.ts", stepsOf("A", "B", "D"));
  draft.save();
  draft.undo();

  expect([saved(), draft.text]).toEqual([stepsOf("B", "D"), stepsOf("B", "D")]);
});

test("a file that is not UTF-8 is never written", () => {
  const { draft } = draftOf(Buffer.from(stepsOf("Café"), "latin1"));
  expect(() => draft.change((text) => text)).toThrow("UTF-8");
});

test.each([
  ["abc", "xabc", 2, 3],
  ["abc", "bc", 2, 1],
  ["abc", "abcd", 3, 3],
  ["abc", "aBc", 1, 1],
  ["abc", "aBc", 2, 2],
  ["abc", "a", 3, 1],
  ["", "abc", 0, 0],
])("from %s to %s, the app's place goes from %i to %i", (before, after, cursor, moved) => {
  expect(movedCursor([...before], [...after], cursor)).toBe(moved);
});

test("a new journey is inside the project, with links followed, and replaces no file", () => {
  const { ws } = draftOf(stepsOf("A"));
  symlinkSync(ws.path("home"), ws.path("project/out"));

  for (const name of ["../a.ts", ws.path("a.ts"), "out/a.ts"])
    expect(() => newFile(name)).toThrow("outside the project");
  expect(() => newFile(ws.path("project/journey.ts"))).toThrow("there already");
  expect(() => newFile(ws.path("project/.bashrc"))).toThrow("ends in .ts or .feature");
});
