import { desktopAt, namedDesktop } from "../desktop/registry.js";
import { readStory } from "../outputs/story.js";
import { isRed } from "../outputs/summary.js";
import { runSuite } from "../suite/run-suite.js";
import type { Interrupts, RunFlags, Settings } from "../suite/settings.js";
import { terminalReporter } from "../suite/terminal-reporter.js";
import { Stop, type RunLink } from "./chain.js";

/** The runs of one cycle. Each loads the step file afresh. */
export class CycleRuns {
  readonly links: RunLink[] = [];
  /** A private desktop that `--keep` left up. */
  #kept?: string;

  constructor(
    private readonly journey: string,
    private readonly hasActions: (step: number) => boolean,
    private readonly settings: Settings,
    private readonly interrupts: Interrupts,
  ) {}

  /** The first may start where `--from-step` says. All others start at step 1, with a desktop and an app of their own. */
  async run(): Promise<RunLink> {
    if (this.#kept)
      await desktopAt(this.#kept)
        .stopKept(this.#kept)
        .catch(() => undefined);
    this.#kept = undefined;
    return this.#run(this.links.length > 0 ? { fromStep: undefined } : {});
  }

  async resume({ halt }: RunLink): Promise<RunLink | undefined> {
    const { flags } = this.settings;
    const isUp = Boolean(this.#kept || namedDesktop(flags));
    if (!isUp || halt!.step === 1 || halt!.reason === "app-exited") return undefined;
    return this.#run({ fromStep: halt!.step, display: flags.display ?? this.#kept, repeat: 1 });
  }

  /** On a desktop that cuestep does not own, a step can be found done by an earlier run. */
  doubt(passed: RunLink, { halt }: RunLink): string | undefined {
    const step = readStory(passed.log).steps.find(({ number }) => number === halt!.step);
    const wasDone = step?.tries[0]?.choice.id === "already-done";
    if (!namedDesktop(this.settings.flags) || !wasDone || !this.hasActions(halt!.step)) return undefined;
    return `The rerun found step ${halt!.step} already done, so it did not try the fix. Have --install restart the app, or close it so that cuestep starts it.`;
  }

  async #run(more: Partial<RunFlags>): Promise<RunLink> {
    const flags = { ...this.settings.flags, bail: true, ...more };
    const suite = await runSuite(
      [this.journey],
      { ...this.settings, flags },
      this.interrupts,
      terminalReporter(this.settings.flags),
    );
    const links = suite.runs.map(({ start, stepfile, status, log, halt }) => ({
      run: start?.run ?? "",
      stepfile,
      status,
      log,
      halt,
    }));
    this.links.push(...links);
    if (!namedDesktop(flags)?.kind.isRemote) this.#kept = suite.runs.at(-1)?.display ?? this.#kept;
    this.interrupts.signal.throwIfAborted();
    if (suite.faults.length > 0) throw new Stop("error", suite.faults.join("\n"));
    return links[suite.runs.findIndex(isRed)] ?? links.at(-1)!;
  }
}
