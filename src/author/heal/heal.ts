import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline/promises";
import { createTwoFilesPatch } from "diff";
import { UsageError } from "../../base/errors.js";
import { shortPath } from "../../base/paths.js";
import { plain } from "../../base/text.js";
import { writeOutput } from "../../base/write-output.js";
import { canStart } from "../../dsl/valid.js";
import { StepHost } from "../../journeys/host/step-host.js";
import { isPlain } from "../../journeys/scenario.js";
import { logAt, logsIn } from "../../log/folder.js";
import { haltedStep, readWholeStory, type Story } from "../../outputs/story.js";
import { writtenCand, writtenStep, type Journey } from "../../runner/journey.js";
import { plan } from "../../suite/plan.js";
import { screenScale, screenSize } from "../../suite/values.js";
import type { Authoring, Result } from "../authoring.js";
import type { AuthorLog } from "../log.js";
import { resultOfCheck, whyNotPassed } from "../outcomes.js";
import { WrittenStep } from "./edit.js";
import { mayBeRetargeted } from "./mend-from-tree.js";
import { factsOf, mendLive, mendTargets, type HaltedStep } from "./mend-live.js";
import type { Mend } from "./mend.js";
import { trialOf } from "./trial.js";

/** The halts that a change of the interface can cause. */
const HEALABLE = ["postcondition", "target-not-found", "abstain", "low-confidence"];

/** Authors a halted step again, and offers the change as a diff. */
export async function heal(place: string, authoring: Authoring): Promise<void> {
  const story = readWholeStory(logNamed(place));
  const file = healableFile(story);
  const host = new StepHost((line) => authoring.say(authoring.mask(line)));
  const journey = await host.load(file).finally(() => host.close());
  const halted = haltedStepOf(story, file, journey);
  const target = halted.step.place?.file ?? file;
  const text = readFileSync(target, "utf8");
  const written = new WrittenStep(target, text, writtenStep(halted.step));
  const { flags = [] } = story.start!;
  if (flags.includes("--size") && !authoring.flags.hasSize)
    authoring.flags.size = screenSize(flags[flags.indexOf("--size") + 1] ?? "");
  if (flags.includes("--scale")) authoring.flags.scale ??= screenScale(flags[flags.indexOf("--scale") + 1] ?? "");
  authoring.flags.wayland ||= flags.includes("--wayland");
  await plan(file, journey, authoring.settings);
  const triesTree = mayBeRetargeted(story);
  if (!triesTree) await authoring.needModel("--heal authors the halted step again.");

  authoring.say(`Healing step ${halted.index + 1} of ${shortPath(file)}. The steps before it run first.`);
  const log = authoring.openLog("heal", file);
  const why = "The app's tree does not show beyond doubt what the step's target has become.";
  const mend =
    (triesTree ? await mendTargets(halted, story, authoring, log) : undefined) ??
    (await mendLive(halted, await authoring.needModel(why), authoring, log));
  if ("status" in mend) return authoring.conclude(mend, log);
  const mended = written.mended(mend);
  if (mended === text) {
    const detail =
      "Nothing to heal: the step's own actions reach its postcondition now. The halt may have been flaky, or a bug.";
    return authoring.conclude({ status: "not-kept", detail }, log);
  }
  authoring.conclude(await propose(halted, mend, { target, text, mended }, authoring, log), log);
}

/** In a folder, the newest log that is not of a replay of some draft. */
function logNamed(place: string): string {
  const own = logsIn([place]).filter((log) => !/-draft-\d+-\w{6}\.jsonl$/.test(log));
  return own.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0] ?? logAt(place);
}

function healableFile({ halt, start, log, stepfile }: Story): string {
  if (!halt || !start) throw new UsageError(`The run of ${shortPath(log)} did not halt, so there is nothing to heal.`);
  if (!HEALABLE.includes(halt.reason))
    throw new UsageError(
      `That run halted with "${halt.reason}", which no change of the interface explains: ${halt.detail}`,
    );
  if (isPlain(stepfile)) {
    const line = start.places?.[halt.step - 1]?.line;
    throw new UsageError(
      `That is a plain-language journey, whose words are the tester's to change: ${shortPath(stepfile)}:${line}`,
    );
  }
  // The log may be from another machine, with the project in another folder.
  const file = [stepfile, start.name ?? ""].find((each) => each !== "" && existsSync(each));
  if (!file) throw new UsageError(`The step file of that run, ${stepfile}, is not there.`);
  return path.resolve(file);
}

function haltedStepOf(story: Story, file: string, journey: Journey): HaltedStep {
  const { number, goal, tries, halt } = haltedStep(story)!;
  const step = journey.steps[number - 1];
  if (!step || (goal !== step.goal && !goal.includes("[secret]")))
    throw new UsageError(
      `Step ${number} of ${shortPath(file)} is no longer the one that halted. Run it again, and heal that log.`,
    );
  if (!canStart(journey.app))
    throw new UsageError(`${shortPath(file)} has no command in its APP, so its app cannot be started afresh.`);
  const picked = step.cands.findIndex(({ id }) => id === tries[0]?.choice.id);
  // A first candidate that was not offered has a `when` that no longer holds, and what was picked is the way out.
  const wasOffered = tries[0]?.choice.table.includes(step.cands[0]?.id ?? "");
  const at = wasOffered || step.cands[picked]?.when.length ? Math.max(0, picked) : 0;
  const cand = step.cands[at] && { at, old: writtenCand(step.cands[at]) };
  return { file, journey, index: number - 1, step, cand, detail: halt!.detail };
}

async function propose(
  halted: HaltedStep,
  mend: Mend,
  { target, text, mended }: { target: string; text: string; mended: string },
  authoring: Authoring,
  log: AuthorLog,
): Promise<Result> {
  const { file, index, step } = halted;
  const { flags, say } = authoring;
  const runs = await authoring.replay(
    file,
    target === file ? mended : trialOf(file, index, writtenStep(step), mend),
    log,
    {
      bail: false,
    },
  );
  const name = path.relative(".", target);
  const diff = createTwoFilesPatch(`a/${name}`, `b/${name}`, text, mended, undefined, undefined, {
    context: 3,
  }).replace(/^=+\n/, "");
  const [first] = runs;
  if (first?.halt?.reason === "check" && first.halt.step === index + 1)
    return resultOfCheck(first, factsOf(halted), log);
  // A later step may have been broken by the same change. That is for another heal.
  const isPast = ({ halt, status }: (typeof runs)[number]): boolean =>
    !halt || (status === "failed" && halt.step > index + 1);
  if (runs.length < 2 || !runs.every(isPast)) {
    const { status, why } = whyNotPassed(runs);
    return { status, draft: log.attach("not-kept.patch", diff), detail: `No change is offered: ${why}` };
  }

  const patch = log.attach("heal.patch", diff);
  const changesPostcondition = mend.reworded.length > 0;
  const later = runs.find(({ halt }) => halt)?.halt;
  const warnings = later
    ? [`Step ${later.step} halts next. Once this is accepted, run the journey and heal that log.`]
    : [];
  say("");
  (flags.json ? process.stderr : process.stdout).write(process.stdout.isTTY ? plain(diff) : diff);
  const changes = mend.reworded.map(({ old, now }) => `  "${old}" becomes "${now}"`);
  say(
    changesPostcondition
      ? ["\nTHIS CHANGES THE POSTCONDITION. If the old text was right, this hides a bug:", ...changes].join("\n")
      : "\nThe postcondition is unchanged.",
  );

  const facts = { stepfile: target, patch, diff, changesPostcondition, warnings };
  const isAccepted =
    (flags.yes && (!changesPostcondition || flags.acceptPostcondition)) ||
    (await asks(changesPostcondition, authoring));
  if (isAccepted && readFileSync(target, "utf8") === text) {
    writeOutput(target, mended);
    return { ...facts, status: "written", detail: `Healed step ${index + 1} in ${shortPath(target)}.` };
  }
  return {
    ...facts,
    status: "proposed",
    detail: `${shortPath(target)} is unchanged. To accept the diff: git apply ${shortPath(patch)}`,
  };
}

async function asks(changesPostcondition: boolean, { interrupts }: Authoring): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const closed = new Promise<string>((resolve) => lines.once("close", () => resolve("")));
  const question = `Apply it${changesPostcondition ? ", and the new postcondition" : ""}? [y/N] `;
  const answer = await Promise.race([lines.question(question, { signal: interrupts.signal }).catch(() => ""), closed]);
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}
