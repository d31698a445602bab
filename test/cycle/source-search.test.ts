import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { searchSource } from "../../src/cycle/source-search.js";
import { Workspace } from "../support/workspace.js";

async function search(ws, ...texts) {
  const { sources } = await searchSource(
    { root: ws.dir, leaveOut: [] },
    texts.map((text) => ({ text, weight: 1 })),
  );
  return sources.map(({ file, line, text }) => `${path.relative(ws.dir, file)}:${line} ${text}`);
}

test.each([
  ["a mnemonic", "menu.ui", '<property name="label">Save _As…</property>', "Save As…", "Save As…"],
  ["Qt's mnemonic", "menu.cpp", 'addAction(tr("E&xit"));', "Exit", "Exit"],
  ["a template", "bar.tsx", "<p>{`Last opened by ${user}`}</p>", "Last opened by ada", "Last opened by"],
  ["a format", "main.rs", 'format!("{} files copied", n)', "12 files copied", "files copied"],
  ["a translation", "de.properties", "greeting=Schönen Tag", "Schönen Tag", "Schönen Tag"],
  [
    "a misread word",
    "a.py",
    'say("The report could not be sent")',
    "The report could not be 5ent",
    "The report could not be",
  ],
])("it finds text with %s", async (_, file, code, shown, found) => {
  const ws = new Workspace();
  ws.write(file, `\uFEFFfirst\r\n${code}\r\n`);

  expect(await search(ws, shown)).toEqual([`${file}:2 ${found}`]);
});

test("code that only has the word, step files, docs, packages and binaries are not the app's source", async () => {
  const ws = new Workspace();
  ws.write("a.ts", "function Save() {} // Save it");
  ws.write("steps/b.ts", 'import { click } from "cuestep";\nclick("Save");');
  for (const file of ["README.md", "node_modules/c/index.js"]) ws.write(file, '"Save"');
  ws.write("app.bin", '\0"Save"');
  ws.write("src/d.ts", 'button("Save")');

  expect(await search(ws, "Save")).toEqual(["src/d.ts:1 Save"]);
});

test("another app of the repository is a lead only for text that the app's own files lack", async () => {
  const ws = new Workspace();
  const program = ws.write("desktop/app.py", 'button("Save")');
  ws.write("site/index.html", "<button>Save</button>\n<p>The disk is full</p>");
  const clues = ["Save", "The disk is full"].map((text) => ({ text, weight: 1 }));
  const { sources } = await searchSource({ root: ws.dir, program, leaveOut: [] }, clues);

  expect(sources.map(({ file, text }) => `${path.basename(file)} ${text}`)).toEqual([
    "app.py Save",
    "index.html The disk is full",
  ]);
});

test("a test that quotes a whole text does not hide the app's template for it", async () => {
  const ws = new Workspace();
  ws.write("bar.py", 'say(f"Last opened by {user}")');
  ws.write("tests/bar.py", 'expect("Last opened by ada")');

  expect((await search(ws, "Last opened by ada"))[0]).toBe("bar.py:1 Last opened by");
});

test("the files that use the likeliest one are named, but not its tests", async () => {
  const ws = new Workspace();
  ws.write("print_dialog.py", 'class PrintDialog(Dialog):\n    title = "Print the page"');
  const menu = ws.write("menu.py", "PrintDialog(self).show()");
  ws.write("other.py", "FindDialog(self).show()");
  ws.write("tests/printing.py", "PrintDialog(None)");
  const { users } = await searchSource({ root: ws.dir, leaveOut: [] }, [{ text: "Print the page", weight: 1 }]);

  expect(users).toEqual([menu]);
});

test("any phrase in a string is found on its line, among others of the same words", async () => {
  const phrase = fc.array(fc.constantFrom("open", "the", "Datei", "größe", "(x)", "item.s", "a+b", "it's"), {
    minLength: 3,
    maxLength: 6,
  });
  const property = fc.asyncProperty(phrase, fc.nat(5), async (words, before) => {
    const ws = new Workspace();
    const text = `Begin ${words.join(" ")} now`;
    ws.write("app.py", `${`say("${words.join(" ")}")\n`.repeat(before)}say("${text}")\n`);
    expect(await search(ws, text)).toEqual([`app.py:${before + 1} ${text}`]);
  });
  await fc.assert(property, { seed: 62, numRuns: 20 });
});
