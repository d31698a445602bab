import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { sourceOutOfReach } from "../../src/author/init/init.js";
import { ROOT, Workspace } from "../support/workspace.js";

const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

test("a checkout with core.autocrlf leaves the box's scripts as Linux needs them", async () => {
  const ws = new Workspace();
  for (const file of [".gitattributes", "box/setup-host"]) ws.write(file, read(file));
  await execa("sh", ["-ec", "git init -q; git add .; git -c core.autocrlf=true checkout-index -a --prefix=out/"], {
    cwd: ws.dir,
  });

  expect(ws.read("out/box/setup-host")).toBe(read("box/setup-host"));
});

test("no workflow has a runner or an action that is retired, and the journeys' one lets Electron start", () => {
  const files = [...readdirSync(path.join(ROOT, "ci")).map((name) => `ci/${name}`), ".github/workflows/test.yml"];
  expect(files.filter((file) => /ubuntu-22\.04|actions\/[\w-]+@v[1-5]\b/.test(read(file)))).toEqual([]);
  const commands = parse(read("ci/github-actions.yml")).jobs.shard.steps.map(({ run }) => run);
  expect(commands).toContain("sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0");
});

test.each([
  ["git+file:///home/ada/cuestep", true],
  ["file:../cuestep", true],
  ["file:vendor/cuestep-0.1.0.tgz", false],
  ["git+https://example.com/cuestep.git", false],
  ["^0.1.0", false],
])("init knows whether cuestep from %s is out of CI's reach", (source, isOut) => {
  const ws = new Workspace();
  ws.write("package.json", JSON.stringify({ devDependencies: { cuestep: source } }));
  expect(sourceOutOfReach(ws.dir)).toBe(isOut ? source : undefined);
});
