import { TALLY, answerMs } from "./baselines.js";
import { pass, stepTimes } from "./cli.js";
import { median, pairRow, type Row } from "./row.js";

const OWN_MS = 60;
const BUSY_RATIO = 3;
const SCENES = {
  animation: "over a full-screen animation",
  terminal: "beside a full terminal",
  scrolling: "beside a full terminal that scrolls at each step",
};

/** One step that changes one line: by itself, and with much else on the screen. */
export async function stepRows(): Promise<Row[]> {
  const stepMs = async (SCENE: string): Promise<number> =>
    median(stepTimes(await pass([TALLY, "--strict"], { SCENE })));
  const ordinary = await stepMs("nothing");
  const answer = await answerMs();
  const rows: Row[] = [
    {
      measure: "cuestep's own time for a step that changes one line, and the app's",
      cuestep: `${Math.round(ordinary - answer)} ms, ${Math.round(answer)} ms`,
      bar: `${OWN_MS} ms or less`,
      met: ordinary - answer <= OWN_MS,
    },
  ];
  for (const [scene, where] of Object.entries(SCENES)) {
    rows.push(pairRow(`That step, alone and ${where}`, ordinary, await stepMs(scene), BUSY_RATIO));
  }
  return rows;
}
