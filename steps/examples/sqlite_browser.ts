// Qt: DB Browser for SQLite, with tabs, modal dialogs, and a check in the database itself.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { App, Cand, Step, absent, checkSqlite, click, paste, press, type Hook } from "cuestep";

export const TAGS = ["example", "qt"];
export const APP = App({ command: ["sh", "-c", 'exec sqlitebrowser "$HOME/shop.db"'], window: "shop.db" });

export const SETUP: Hook = ({ home }) => {
  execFileSync("sqlite3", [`${home}/shop.db`, "create table products (name text, stock integer)"]);
  // Or it would ask its makers for a newer version at each start.
  mkdirSync(`${home}/.config/sqlitebrowser`, { recursive: true });
  writeFileSync(`${home}/.config/sqlitebrowser/sqlitebrowser.conf`, "[checkversion]\nenabled=false\n");
};

const ESCAPE = Cand({ id: "escape", does: "Close whatever is in the way", actions: [press("esc")] });

export const STEPS = [
  Step({
    goal: "Open the SQL editor.",
    cands: [Cand({ id: "sql-tab", does: "Go to its tab", when: ["products"], actions: [press("alt+4")] }), ESCAPE],
    done: "The editor is shown in place of the 'Create Table' button.",
    cues: ["Results of the last executed statements", absent("Create Table")],
    settleMs: 10_000,
  }),
  Step({
    goal: "Insert a row.",
    cands: [
      Cand({
        id: "insert",
        does: "Paste the statement into the editor, and run it",
        once: true,
        actions: [
          click({ text: "Execute SQL", offset: { x: -100, y: 160 } }),
          paste("insert into products values ('Teapot', 12);"),
          press("ctrl+enter"),
        ],
      }),
      ESCAPE,
    ],
    done: "It reports 'Execution finished without errors'.",
    cues: ["Execution finished without errors"],
    settleMs: 10_000,
  }),
  Step({
    goal: "Quit with the change unsaved.",
    cands: [Cand({ id: "quit", does: "Press Ctrl+Q", actions: [press("ctrl+q")] })],
    done: "A dialog asks about the 'changes made to SQL tabs'.",
    cues: ["changes made to SQL tabs"],
    settleMs: 10_000,
  }),
  Step({
    goal: "Let the tab go.",
    cands: [Cand({ id: "discard", does: "Click Discard", once: true, actions: [click("Discard")] }), ESCAPE],
    done: "A dialog asks about the 'changes made to the database'.",
    cues: ["changes made to the database"],
    settleMs: 10_000,
  }),
  Step({
    goal: "Keep the row.",
    cands: [
      Cand({
        id: "save",
        does: "Click the dialog's Save",
        once: true,
        actions: [click({ text: "Save", near: "Discard" })],
      }),
      ESCAPE,
    ],
    done: "It has stored the row and quit.",
    exits: true,
    settleMs: 10_000,
    check: checkSqlite({ file: "~/shop.db", query: "select * from products", equals: [{ name: "Teapot", stock: 12 }] }),
  }),
];
