import path from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { Guard } from "../../src/cycle/guard.js";
import { protectedFiles } from "../../src/cycle/protected-files.js";
import { foundAt } from "../../src/journeys/discover.js";
import { JourneyLoader } from "../../src/journeys/loader.js";
import { APP, stepsOf } from "../support/apps.js";
import { Workspace } from "../support/workspace.js";

test("each file that decides a verdict is protected, and the app's own are not", async () => {
  const ws = new Workspace();
  const journey = ws.journey(
    `${APP}\n${stepsOf(['click({ image: "../icons/go.png" })', '{ snapshot: "look.png" }'])}`,
    "steps/a.ts",
  );
  ws.journey(`import "../lib/shared.js";\n${APP}\n${stepsOf(["", '"Other"'])}`, "steps/b.ts");
  const png = await sharp({ create: { width: 2, height: 2, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  for (const name of ["icons/go.png", "steps/look.png"]) ws.write(name, png);
  for (const name of ["lib/shared.ts", "data/expected.csv", "steps/app.py"]) ws.write(name, "");
  const loader = new JourneyLoader(() => undefined);
  onTestFinished(() => loader.close());
  const entry = await loader.load(foundAt(journey, true));
  const guard = await Guard.over(await protectedFiles(entry, loader, [ws.path("data/*")]));

  const decisive = [
    "steps/a.ts",
    "steps/b.ts",
    "lib/shared.ts",
    "icons/go.png",
    "steps/look.png",
    "steps/a.lock.json",
    "steps/_setup.ts",
    "data/expected.csv",
  ];
  for (const name of [...decisive, "steps/app.py", "icons/other.png"]) ws.write(name, "changed");

  expect((await guard.changed()).map((file) => path.relative(ws.dir, file)).sort()).toEqual(decisive.sort());
});
