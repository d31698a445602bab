import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { flowsIn, merged } from "../../src/explore/source/agent.js";
import { stringsIn, unseenStrings } from "../../src/explore/source/strings.js";
import { areasOf } from "../../src/explore/write/areas.js";
import { reportOf } from "../../src/explore/write/report.js";
import { Workspace } from "../support/workspace.js";

test("no text of the app's becomes markup in the report", () => {
  const hostile = fc.array(fc.constantFrom("<b>", "[a](b)", "![", "`", "```", "*", "|", "\n# ", "\\", "x", "&lt;"), {
    minLength: 1,
  });
  const typesIn = (node) => [node.type, ...(node.children ?? []).flatMap(typesIn)].filter((type) => type !== "text");
  const reportWith = (text) =>
    reportOf({
      ...{ root: "/out", title: text, summary: "Done.", journeys: { folder: "steps", count: 0 }, warnings: [text] },
      areas: [
        {
          name: text,
          screens: [{ name: text, picture: "a.png" }],
          controls: [{ role: "button", name: text, heldBack: "no" }],
        },
      ],
      flows: [{ name: text, area: text, kind: "flow", status: "passed", steps: [text], stepfile: "/out/a.ts" }],
      findings: [{ kind: "crash", detail: text, status: "confirmed", steps: [text], stepfile: "/out/b.ts" }],
      unseen: [{ text, file: text, line: 1 }],
    });
  const property = fc.property(hostile, (parts) => {
    expect(typesIn(fromMarkdown(reportWith(`a${parts.join("")}z`)))).toEqual(
      typesIn(fromMarkdown(reportWith("plain"))),
    );
  });
  fc.assert(property, { seed: 17, numRuns: 100 });
});

test("an item is listed once for each menu that has it", () => {
  const shape = { kind: "menu", tabs: [] };
  const menu = (name, isTried) => ({
    ...{ number: 2, shape, titles: new Set() },
    path: [{ move: { kind: "click", control: { name } }, from: { kind: "main" }, to: shape }],
    controls: new Map([["menuitem open", { role: "menuitem", name: "Open...", isTried }]]),
  });
  const screens = [menu("Project", true), menu("File", false), menu("File", false)];
  expect(areasOf(screens, [], { isTouched: () => false })).toMatchObject([
    { name: "Project", controls: [{ name: "Open...", tried: true }] },
    { name: "File", controls: [{ name: "Open...", tried: false }] },
  ]);
});

test.each([
  ['Gtk.Label(label=_("_Save As..."))', ["Save As..."]],
  ["menu.addAction('E&xit now')", ["Exit now"]],
  ["<button>Add a note</button>", ["Add a note"]],
  ["toast(`Saved for ${name} today`)", ["Saved for"]],
  ['printf("Could not open %s\\n", name)', ["Could not open"]],
  ['headers["Content-Type"] = "text/html"; new Font("KeyError")', []],
  ['console.log("Server has started")', []],
  ['# "Only a comment"', []],
])("the strings of %s", (source, texts) => {
  expect(stringsIn(source).map(({ text }) => text)).toEqual(texts);
});

test.each(["\n", "\r\n"])(
  "a string that was on the screen is not listed, with %j and a byte order mark",
  async (end) => {
    const ws = new Workspace();
    ws.write("src/app.py", ['\uFEFFsay("Item saved")', 'say("The disk is full")'].join(end));

    expect(await unseenStrings(ws.path("src"), ["ITEM SAVED!"], [])).toEqual([
      { text: "The disk is full", file: "app.py", line: 2 },
    ]);
  },
);

test("an agent's flows are merged with the known ones and with each other", () => {
  const known = [{ name: 'Choose "File" > "New job"', area: "File" }];
  const flows = ["File: new job", "Import jobs", "Import the jobs"].map((name) => ({ name, area: "file" }));
  const added = merged(known, flowsIn(`I read it {all}.\n\`\`\`json\n${JSON.stringify({ flows })}\n\`\`\`\n`));

  expect(added).toEqual([{ name: "Import jobs", area: "File", kind: "flow", status: "not-tried", steps: [] }]);
  expect(() => flowsIn("I could not.")).toThrow("It began: I could not.");
});

test.each([
  [["--display", ":99", "--", "true"], "only on a private desktop"],
  [[], "Give the app's command"],
  [["--agent", "cat", "--", "true"], "needs --source"],
  [["--after", "sign_in", "--url", "http://127.0.0.1:1"], "takes the app from its journey"],
  [["--after", "sign_in"], 'No step file "sign_in"'],
  [["--allow", "", "--", "true"], "some of a control's name"],
  [["--sead", "3", "--", "true"], "no option --sead"],
])("explore %j is refused", async (args, message) => {
  const { exitCode, stderr } = await new Workspace().start(["explore", "-o", "out", ...args]);

  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});
