import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { abortable } from "../base/clock.js";
import { messageOf } from "../base/errors.js";
import { packaged, statOrNothing } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { plain } from "../base/text.js";
import { writeOutput } from "../base/write-output.js";
import { copyHome } from "../desktop/home.js";
import { findBrowser, startServer } from "../desktop/registry.js";
import type { JourneyApp } from "../dsl/valid.js";
import { setupsOf } from "../journeys/discover.js";
import { StepHost } from "../journeys/host/step-host.js";
import { isPlain } from "../journeys/scenario.js";
import { Scope } from "../process/scope.js";
import { tail } from "../process/tail.js";
import { SETUP_LIMIT_MS, TEARDOWN_LIMIT_MS, runHook } from "../runner/hooks.js";
import { variableFor } from "../secrets/load.js";
import { FolderSetups } from "../suite/folder-setups.js";
import { secretsOf } from "../suite/settings.js";
import type { Exporting } from "./flags.js";

const OUTPUT_BYTES = 3000;

/** What `assets/export/reporter.cjs` writes. */
interface Report {
  isGreen: boolean;
  errors: string[];
  /** Each assertion that passed, with the number of times. */
  assertions: [string, number][];
}

export interface Proof extends Omit<Report, "errors"> {
  /** What went wrong, masked. */
  output: string;
}

/** Runs a text as if it were the spec, with `@playwright/test`, on the app as the journey in `file` starts it. */
export async function prove(text: string, file: string, app: JourneyApp, exporting: Exporting): Promise<Proof> {
  const { dir, name } = path.parse(exporting.spec);
  // Beside the spec, where its imports start.
  const draft = path.join(dir, `.${name.slice(0, 24)}.draft-${process.pid}${path.extname(exporting.spec)}`);
  const scope = Scope.create();
  try {
    writeOutput(draft, text);
    const proof = await withApp(file, app, scope, exporting, () => runPlaywright(draft, scope, exporting));
    return { ...proof, output: proof.output.replaceAll(path.basename(draft), path.basename(exporting.spec)) };
  } finally {
    rmSync(draft, { force: true });
    await scope.close();
  }
}

async function withApp<T>(
  file: string,
  app: JourneyApp,
  scope: Scope,
  exporting: Exporting,
  work: () => Promise<T>,
): Promise<T> {
  const { settings, interrupts, say } = exporting;
  const { signal, forceQuitSignal } = interrupts;
  const home = scope.path("home");
  const ctx = { home, runDir: scope.path("run"), dir: path.dirname(file), env: {}, captured: {} };
  for (const folder of [home, ctx.runDir]) mkdirSync(folder);
  if (app.home && statOrNothing(app.home)?.isDirectory()) await copyHome(app.home, home);
  const folders = new FolderSetups(settings.flags.runsDir, interrupts, say);
  let host: StepHost | undefined;
  let server: Awaited<ReturnType<typeof startServer>> | undefined;
  try {
    const env = await folders.enter(setupsOf(file, ["."]));
    if (!isPlain(file)) {
      host = new StepHost(say, env);
      await host.load(file);
    }
    const own = host && (await runHook("SETUP", host.setup(ctx), SETUP_LIMIT_MS, signal));
    if (app.command) server = await startServer(app, home, { ...env, ...own }, signal);
    return await work();
  } finally {
    const warn = (fault: unknown): void => say(`warning: ${messageOf(fault)}`);
    if (host) await runHook("TEARDOWN", host.teardown(ctx), TEARDOWN_LIMIT_MS, forceQuitSignal).catch(warn);
    await Promise.all([server?.stop(), host?.close()]);
    (await folders.close()).forEach(warn);
  }
}

async function runPlaywright(spec: string, scope: Scope, { settings, interrupts, mask }: Exporting): Promise<Proof> {
  const ours = createRequire(import.meta.url).resolve("@playwright/test/cli");
  const cli = projectsOwn(spec) ?? ours;
  const report = scope.path("report.json");
  const options = { spec, report, folder: scope.dir, browser: findBrowser(), lends: cli === ours ? ours : undefined };
  const secrets = [...secretsOf(settings).values].map(([name, value]) => [variableFor(name), value] as const);
  const env = {
    ...{ ...process.env, ...Object.fromEntries(secrets), PLAYWRIGHT_TEST_BASE_URL: undefined },
    ...{ TMPDIR: scope.dir, FORCE_COLOR: "0", CUESTEP_EXPORT: JSON.stringify(options) },
  };
  const output = openSync(scope.path("output"), "a");
  const command = [process.execPath, cli, "test", "--config", packaged("assets/export/config.cjs")];
  const child = scope.spawn(command, { env, stdio: ["ignore", output, output] });
  closeSync(output);
  await abortable(once(child, "exit"), interrupts.signal);
  const { errors, ...result }: Report = existsSync(report)
    ? (JSON.parse(readText(report)) as Report)
    : { isGreen: false, errors: [tail(scope.path("output"), OUTPUT_BYTES)], assertions: [] };
  return { ...result, output: mask(plain(errors.join("\n\n"))).slice(0, OUTPUT_BYTES) };
}

function projectsOwn(spec: string): string | undefined {
  try {
    return createRequire(spec).resolve("@playwright/test/cli");
  } catch {
    return undefined;
  }
}
