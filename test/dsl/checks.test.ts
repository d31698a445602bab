import { once } from "node:events";
import { createServer } from "node:http";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { checkCommand, checkFile, checkHttp, checkSqlite } from "../../src/index.js";
import { Workspace } from "../support/workspace.js";

/** Gives true, or what the check says it got. */
function asker(ws) {
  return (check) =>
    check({ home: ws.env.HOME, dir: ws.dir, runDir: ws.dir, captured: { order: "42" } }).catch(
      ({ message }) => message,
    );
}

test("a file", async () => {
  const ws = new Workspace();
  const ask = asker(ws);
  ws.write("home/a.json", `\uFEFF{"order": 42}\r\n`);

  expect(await ask(checkFile({ path: "~/a.json", equals: { order: 42 } }))).toBe(true);
  expect(await ask(checkFile({ path: "home/a.json", equals: `{"order": 42}` }))).toBe(true);
  expect(await ask(checkFile(({ captured }) => ({ path: "~/a.json", contains: captured.order })))).toBe(true);
  expect(await ask(checkFile({ path: "~/b", exists: false }))).toBe(true);
  expect(await ask(checkFile({ path: "~/b" }))).toBe("~/b does not exist.");
  expect(await ask(checkFile({ path: "~/a.json", equals: { order: 43 } }))).toBe(
    "~/a.json was { order: 42 }, not { order: 43 }.",
  );
  expect(await ask(checkFile({ path: "~/a.json", contains: /43/ }))).toContain("which lacks /43/");
  expect(await ask(checkFile({ path: "~/a.json", contain: "43" }))).toContain('Did you mean "contains"?');
  expect(await ask(checkFile({ path: "~/a.json", equals: undefined }))).toContain("is undefined");
});

test("a command", async () => {
  const ws = new Workspace();
  const ask = asker(ws);

  expect(await ask(checkCommand({ command: ["printenv", "HOME"], equals: ws.env.HOME }))).toBe(true);
  expect(await ask(checkCommand({ command: ["echo", "$(id)"], equals: "x" }))).toBe(
    'The output of echo was "$(id)", not "x".',
  );
  expect(await ask(checkCommand({ command: ["sh", "-c", "echo no >&2; exit 4"] }))).toBe(
    'sh exited with status 4, not 0, and said "no\\n".',
  );
  expect(await ask(checkCommand({ command: ["no-such-program"], status: 1 }))).toContain("is not installed");
});

test("a server", async () => {
  const ask = asker(new Workspace());
  const server = createServer(({ url }, response) => response.writeHead(url === "/" ? 200 : 404).end("[1]")).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;

  expect(await ask(checkHttp({ url, equals: [1] }))).toBe(true);
  expect(await ask(checkHttp({ url: `${url}x`, status: 404 }))).toBe(true);
  expect(await ask(checkHttp({ url: `${url}x` }))).toContain('answered 404, not 2xx, with "[1]"');
  server.close().closeAllConnections();
  expect(await ask(checkHttp({ url }))).toContain("got no answer");
});

test("a database that its app still has open, with rows only in its write-ahead log", async () => {
  const ws = new Workspace();
  const ask = asker(ws);
  const app = execa("sqlite3", [ws.path("home/a b.db")]);
  onTestFinished(async () => {
    app.stdin.end();
    await app;
  });
  app.stdin.write(
    "pragma journal_mode = wal; create table items (name, n); insert into items values ('it''s; é', 2);\n",
  );
  const query = (sql, more) => ask(checkSqlite({ file: "~/a b.db", query: sql, ...more }));

  await expect
    .poll(() => query("select n from items where name = ?", { params: ["it's; é"], equals: 2 }), { timeout: 20_000 })
    .toBe(true);
  expect(await query("select * from items;", { equals: [{ name: "it's; é", n: 2 }] })).toBe(true);
  expect(await query("select count(*) from items", { equals: 3 })).toContain("was 1, not 3.");
  expect(await query("select * from items where name = ?", { params: ["' or 1 --"] })).toContain("was no rows");
  expect(await query("select * from missing")).toContain("no such table");
  expect(await query("delete from items", { equals: [] })).toContain("readonly");
});
