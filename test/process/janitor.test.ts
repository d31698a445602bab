import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { requirePrivateDesktops } from "../../src/desktop/registry.js";
import { portableJanitor } from "../../src/process/janitor.js";
import { Workspace } from "../support/workspace.js";

test("the janitor for macOS ends what a launcher left behind, even if that ignores SIGTERM, and nothing else", async () => {
  const ws = new Workspace();
  const folder = path.dirname(ws.write("scope/file", ""));
  const start = (script) => spawn("sh", ["-c", script], { env: ws.env, detached: true, stdio: "ignore" });
  const janitor = portableJanitor(folder);
  const stranger = start("exec sleep 601");
  const launcher = start("trap '' TERM; sleep 600 &");
  janitor.started(launcher.pid);
  await once(launcher, "exit");
  janitor.exited(launcher.pid);
  await janitor.finish();

  await expect.poll(() => ws.processes().map(({ pid }) => pid)).toEqual([stranger.pid]);
  expect(existsSync(folder)).toBe(false);
});

test.each(["darwin", "win32"])("on %s, a run with no desktop is told which it can use", (system) => {
  expect(() => requirePrivateDesktops(system)).toThrow(/--native .* --vnc .* --cua /);
});
