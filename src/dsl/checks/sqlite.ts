import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { refuseExtra } from "../extra-arguments.js";
import { runProgram } from "./command.js";
import { checkOf, compare, located, type Check, type Expected, type Spec } from "./expected.js";

export interface SqliteCheck extends Expected {
  /** `~/` is the app's home. Any other relative path starts at the step file. */
  file: string;
  query: string;
  /** The values of the query's `?` marks, in order. */
  params?: readonly (string | number | null)[];
}

/**
 * Waits for a query's result, read-only, through the `sqlite3` program. `equals` is the rows as objects, or the
 * value alone where one row has one column. With neither `equals` nor `contains`, there must be a row.
 * @example check: checkSqlite({ file: "~/app.db", query: "select count(*) from items", equals: 1 })
 */
export function checkSqlite(spec: Spec<SqliteCheck>): Check {
  refuseExtra(checkSqlite, arguments);
  return checkOf(spec, ["file", "query", "params"], async ({ file, query, params = [], ...expected }, ctx) => {
    const database = located(file, ctx);
    if (!existsSync(database)) throw new Error(`${file} does not exist.`);
    const bindings = params.map(
      (value, at) => `insert into temp.sqlite_parameters values ('?${at + 1}', ${literal(value)});`,
    );
    const script = [".parameter init", ...bindings, `${query}\n;`].join("\n");
    const command = ["sqlite3", "-init", devNull, "-batch", "-bail", "-readonly", "-json", database];
    const { exitCode, stdout, stderr } = await runProgram(command, ctx, script);
    if (exitCode !== 0) throw new Error(`The query failed on ${file}: ${stderr.trim()}`);

    const rows = JSON.parse(stdout.trim() || "[]") as Record<string, unknown>[];
    const values = rows.flatMap((row) => Object.values(row));
    const what = `The result of "${query}"`;
    if (Object.keys(expected).length === 0 && rows.length === 0) throw new Error(`${what} was no rows.`);
    compare(what, values.length === 1 && !Array.isArray(expected.equals) ? values[0] : rows, expected);
  });
}

/** Text goes as hexadecimal, so that none of it can be read as SQL. */
function literal(value: string | number | null): string {
  if (typeof value === "string") return `cast(x'${Buffer.from(value).toString("hex")}' as text)`;
  return value === null ? "null" : String(Number(value));
}
