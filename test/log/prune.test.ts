import { readdirSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { Workspace } from "../support/workspace.js";

test("prune removes old runs with their folders, and spares new ones, running ones and other files", async () => {
  const ws = new Workspace();
  const days = { aaaaaa: 30, bbbbbb: 10, cccccc: 1, dddddd: 0 };
  for (const [id, age] of Object.entries(days)) {
    const log = ws.write(`runs/20260101-000000-a-${id}.jsonl`, age > 0 ? `{"event":"end"}\n` : `{"event":"start"}\n`);
    ws.write(`runs/20260101-000000-a-${id}/halt.png`, "");
    utimesSync(log, new Date(), new Date(Date.now() - age * 86_400_000));
  }
  ws.write("runs/mine.jsonl", `{"event":"end"}\n`);
  const left = async (...args) => {
    await ws.start(["prune", ...args]);
    return readdirSync(ws.path("runs"))
      .map((name) => name.replace(/.*-/, "")[0])
      .join("");
  };

  expect(await left()).toBe("aabbccddm");
  expect(await left("--keep", "0", "--dry-run")).toBe("aabbccddm");
  expect(await left("--older-than", "7d", "--keep", "3")).toBe("bbccddm");
  expect(await left("--older-than", "7d")).toBe("ccddm");
  expect(await left("--keep", "0")).toBe("ddm");
});
