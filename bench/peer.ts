import { execa } from "execa";
import { packaged } from "../src/base/paths.js";
import { DEFAULT_SIZE } from "../src/desktop/desktop.js";
import { Display } from "../src/desktop/x11/display.js";
import { pass } from "./cli.js";
import { median, pairRow, timed, type Row } from "./row.js";

const ROUNDS = 5;

/** One journey in GTK 3, by xa11y, which only asks the tree, and by cuestep. */
export async function peerRows(): Promise<Row[]> {
  const peer: number[] = [];
  const own: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    peer.push(await timed(runPeer));
    own.push((await pass([packaged("bench/journeys/library.feature"), "--strict"])).ms);
  }
  return [pairRow("Five actions in GTK 3, by xa11y and by cuestep", median(peer), median(own))];
}

async function runPeer(): Promise<void> {
  const display = new Display(() => undefined);
  try {
    await display.start(DEFAULT_SIZE, new AbortController().signal);
    const files = ["bench/journeys/library-xa11y.js", "test/e2e/library/gtk_library.py"].map(packaged);
    await execa(process.execPath, files, { env: display.env, extendEnv: false });
  } finally {
    await display.close();
  }
}
