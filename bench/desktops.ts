import { clock } from "../src/base/clock.js";
import { packaged } from "../src/base/paths.js";
import { DEFAULT_SIZE } from "../src/desktop/desktop.js";
import { Display } from "../src/desktop/x11/display.js";
import { VNC_PASSWORD, VncHost } from "../test/support/vnc-server.js";
import { run, type Ran } from "./cli.js";
import { requirePackages } from "./corpus/needs.js";
import { BUGS } from "./cua.js";
import { EXAMPLE_PACKAGES } from "./examples.js";
import { countRow, median, pairRow, type Row } from "./row.js";

const JOURNEY = packaged("steps/demo_open_form.ts");
const WHOLE = packaged("steps/demo_submit.ts");
const ROUNDS = 5;
const START_MS = 2500;
/** Those that the screen shows. Only the app's files, or its exit, give the others away. */
const SHOWN_BUGS = ["sign-in-refused", "form-never-opens", "toast-covers-item", "wrong-price", "late-error"];
const WAYLAND_EXAMPLES = ["calculator", "text_editor", "keepassxc", "sqlite_browser"];

type Runner = (journey: string, env?: Record<string, string>) => Promise<Ran>;

const onX11: Runner = (journey, env) => run([journey], env);

/** The demo on a real TigerVNC on loopback. */
export async function vncRows(): Promise<Row[]> {
  await requirePackages(["tigervnc-standalone-server", "tigervnc-tools"]);
  return [
    await speedRow("The steps of `demo_open_form`, on X11 and over VNC", JOURNEY, runOverVnc, stepsMsOf),
    await bugsRow("Bugs on the screen that halt over VNC", SHOWN_BUGS, runOverVnc),
  ];
}

export async function waylandRows(): Promise<Row[]> {
  await requirePackages(["sway", "qtwayland5", ...EXAMPLE_PACKAGES]);
  const onWayland: Runner = (journey, env) => run([journey, "--wayland"], env);
  const examples = WAYLAND_EXAMPLES.map((name) => packaged(`steps/examples/${name}.ts`));
  const rows = [
    await speedRow("`demo_submit`, whole process, on X11 and on Wayland", WHOLE, onWayland, ({ ms }) => ms),
    await bugsRow("Implanted bugs that halt on Wayland", BUGS, onWayland),
  ];
  const { runs } = await run([WHOLE, ...examples, "--wayland", "--strict", "--repeat", "20"]);
  const others = runs.filter(({ status }) => status !== "passed");
  for (const { log } of others) console.error(`Did not pass: ${log}`);
  const measure = "The demo, two GTK 4 examples and two Qt ones on Wayland, 20 times each: passed";
  return [...rows, countRow(measure, runs.length - others.length, runs.length)];
}

/** A private X display stands for the machine's own. */
export async function nativeRows(): Promise<Row[]> {
  const display = new Display(() => undefined);
  const natively: Runner = (journey, env) =>
    run([journey, "--native"], { ...display.addresses, XDG_SESSION_TYPE: "x11", ...env });
  try {
    await display.start(DEFAULT_SIZE, new AbortController().signal);
    return [
      await speedRow("`demo_submit`, whole process, on X11 and with `--native`", WHOLE, natively, ({ ms }) => ms),
      await bugsRow("Implanted bugs that halt with `--native`", BUGS, natively),
    ];
  } finally {
    await display.close();
  }
}

async function speedRow(measure: string, journey: string, other: Runner, msOf: (ran: Ran) => number): Promise<Row> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, runner] of [onX11, other].entries()) {
      const ran = await runner(journey);
      if (ran.runs[0]!.status !== "passed") throw new Error(`A run that should pass did not: ${ran.runs[0]!.log}`);
      times[at]!.push(msOf(ran));
    }
  }
  return pairRow(measure, median(times[0]), median(times[1]), 1.5);
}

async function bugsRow(what: string, bugs: readonly string[], other: Runner): Promise<Row> {
  let same = 0;
  for (const DEMO_BUG of bugs) {
    const { halt } = (await onX11(WHOLE, { DEMO_BUG })).runs[0]!;
    const there = (await other(WHOLE, { DEMO_BUG })).runs[0]!;
    if (halt!.step === there.halt?.step && halt!.reason === there.halt.reason) same++;
    else console.error(`${DEMO_BUG} did not halt as it does on X11: ${there.log}`);
  }
  const measure = `${what} at the same step, for the same reason`;
  return countRow(measure, same, bugs.length);
}

/** Over VNC the app is up already, so its start is left out of both. */
function stepsMsOf({ events }: Ran): number {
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
