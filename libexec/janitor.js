// usage: node janitor.js FOLDER
//
// What janitor.sh does, for a system with no /proc. It waits for its input to close, which happens however the runner
// ends. Then it ends the processes of one scope and removes the scope's folder, unless that holds a file named "keep".
//
// Each line of input is "started PID" or "exited PID". On Windows a process goes with its descendants, for as long as
// it lives. Elsewhere it leads a process group, which may outlive it.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

const POLITE_ROUNDS = 20;
const ROUND_MS = 50;

const folder = process.argv[2];
const isWindows = process.platform === "win32";
const leaders = new Set();

/** The id of a group with no process left may pass to a stranger. */
function forgetEmptyGroups() {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pgid=", "-o", "stat="], { encoding: "utf8" });
  const live = [...(stdout ?? "").matchAll(/(\d+)\s+[^Z\s]/g)].map(([, group]) => Number(group));
  for (const leader of leaders) if (!live.includes(leader)) leaders.delete(leader);
}

function signalGroups(signal) {
  for (const leader of leaders) {
    try {
      process.kill(-leader, signal);
    } catch {
      // It has ended since it was listed.
    }
  }
}

async function endGroups() {
  forgetEmptyGroups();
  signalGroups("SIGTERM");
  for (let round = 0; round < POLITE_ROUNDS && leaders.size > 0; round++) {
    await setTimeout(ROUND_MS);
    forgetEmptyGroups();
  }
  signalGroups("SIGKILL");
}

function endTrees() {
  for (const pid of leaders) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);
for await (const line of createInterface({ input: process.stdin })) {
  const [what, id] = line.split(" ");
  const pid = Number(id);
  if (what === "started" && pid > 1) leaders.add(pid);
  else if (isWindows) leaders.delete(pid);
  else forgetEmptyGroups();
}
if (!existsSync(path.join(folder, "keep"))) {
  if (isWindows) endTrees();
  else await endGroups();
  // Windows holds a file for a moment after its process has gone.
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
