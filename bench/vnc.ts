import { clock } from "../src/base/clock.js";
import { packaged } from "../src/base/paths.js";
import { VNC_PASSWORD, VncHost } from "../test/support/vnc-server.js";
import { run, type Ran } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { median, type Row } from "./row.js";

const JOURNEY = packaged("steps/demo_open_form.ts");
const WHOLE = packaged("steps/demo_submit.ts");
const ROUNDS = 5;
const START_MS = 2500;
/** Those that the screen shows. Only the app's files, or its exit, give the others away. */
const BUGS = ["sign-in-refused", "form-never-opens", "toast-covers-item", "wrong-price", "late-error"];

/** The demo on a real TigerVNC on loopback, against a private X display. */
export async function vncRows(): Promise<Row[]> {
  await requirePackages(["tigervnc-standalone-server", "tigervnc-tools"]);
  const times = { local: [] as number[], vnc: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    times.local.push(stepsMsOf(await run([JOURNEY])));
    times.vnc.push(stepsMsOf(await runOverVnc(JOURNEY)));
  }
  let same = 0;
  for (const DEMO_BUG of BUGS) {
    const [local] = (await run([WHOLE], { DEMO_BUG })).runs;
    const [remote] = (await runOverVnc(WHOLE, { DEMO_BUG })).runs;
    same += Number(local!.halt!.step === remote!.halt?.step && local!.halt!.reason === remote!.halt.reason);
  }
  const local = median(times.local);
  const vnc = median(times.vnc);
  return [
    {
      measure: "The steps of `demo_open_form` over VNC, and locally",
      cuestep: `${vnc} ms, ${local} ms (${(vnc / local).toFixed(2)})`,
      bar: "ratio 1.5 or less",
      met: vnc <= 1.5 * local,
    },
    {
      measure: "Bugs on the screen that halt over VNC at the same step, for the same reason",
      cuestep: `${same} of ${BUGS.length}`,
      bar: "all",
      met: same === BUGS.length,
    },
  ];
}

/** Over VNC the app is up already, so its start is left out of both. */
function stepsMsOf({ runs, events }: Ran): number {
  if (runs[0]!.status !== "passed") throw new Error(`A run that should pass did not: ${runs[0]!.log}`);
  return events.reduce((sum, each) => sum + (each.event === "verify" ? (each.ms ?? 0) : 0), 0);
}

async function runOverVnc(journey: string, env: Record<string, string> = {}): Promise<Ran> {
  const host = await VncHost.start();
  try {
    host.run(["openbox", "--config-file", packaged("libexec/openbox.xml")]);
    host.run([packaged("demo/app.py")], env);
    await clock.sleep(START_MS);
    return await run([journey, "--vnc", host.address], { CUESTEP_SECRET_VNC_PASSWORD: VNC_PASSWORD });
  } finally {
    await host.stop();
  }
}
