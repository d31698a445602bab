import { readFileSync } from "node:fs";
import path from "node:path";
import { satisfies, subset } from "semver";
import { expect, test } from "vitest";
import { node } from "../../src/doctor/checks.js";
import { APP, pressF5 } from "../support/apps.js";
import { CUESTEP, NODES, ROOT, Workspace } from "../support/workspace.js";

const read = (file) => JSON.parse(readFileSync(path.join(ROOT, file), "utf8"));
const { engines, dependencies } = read("package.json");

test.each(Object.entries(NODES))(
  "on Node %s, a step file loads under any package type, with no warning",
  async (_, bin) => {
    const ws = new Workspace();
    const manifests = { none: undefined, plain: "{}", commonjs: '{"type":"commonjs"}', module: '{"type":"module"}' };
    for (const [folder, manifest] of Object.entries(manifests)) {
      if (manifest) ws.write(`all/${folder}/package.json`, manifest);
      ws.write(`all/${folder}/_helper.ts`, `import { press } from "cuestep"; export const F5: unknown = press("F5");`);
      const body = `import { F5 } from "./_helper"; ${APP} ${pressF5().replace('press("F5")', "F5")}`;
      ws.journey(body, `all/${folder}/at_once.ts`);
      ws.journey(`const late: null = await null; ${body}`, `all/${folder}/awaits.ts`);
    }
    const { stdout, stderr } = await ws.start(["lint", "all"], { command: [bin, CUESTEP[1]] });

    expect(stdout + stderr).toMatch(/^[^(]*findings? in 8 journeys\.$/);
  },
);

test("`engines` admits no Node that a dependency excludes, and doctor agrees with it", () => {
  const installed = Object.entries(read("package-lock.json").packages).filter(
    ([, each]) => !each.dev && !each.optional,
  );
  const stricter = installed.filter(([, each]) => !subset(engines.node, each.engines?.node ?? "*"));
  expect(stricter.map(([name]) => name)).toEqual([]);
  for (const version of ["v18.20.0", "v20.18.3", "v20.19.0", "v21.7.0", "v22.11.0", "v22.12.0", "v23.1.0", "v26.0.0"])
    expect(node(version).status === "ok", version).toBe(satisfies(version, engines.node));
});

test("tesseract.js is pinned, since the reader speaks to its worker directly", () => {
  expect(dependencies["tesseract.js"]).toMatch(/^\d+\.\d+\.\d+$/);
});

test.each(["module", "commonjs"])("each step is placed at its own file and line, in a %s package", async (type) => {
  const ws = new Workspace();
  ws.write("package.json", JSON.stringify({ type }));
  const step = 'Step({ goal: "Look.", actions: [], done: "Seen." })';
  ws.write("first.ts", `import { Step } from "cuestep";\nexport const STEPS = [${step}];\n`);
  const head = 'import { Step } from "cuestep";\nimport { STEPS as FIRST } from "./first.js";';
  ws.write("journey.ts", `${head}\nexport const STEPS = [\n  ...FIRST,\n  ${step},\n];\n`);
  const { stdout } = await ws.start(["lint", "journey.ts", "--json"]);

  const places = JSON.parse(stdout).map(({ step, file, line }) => `${step} ${path.basename(file)}:${line}`);
  expect([...new Set(places)]).toEqual(["1 first.ts:2", "2 journey.ts:5"]);
});
