import { plural } from "../../base/text.js";
import { haltedStep, lastCues } from "../story.js";
import { causeOf, isRed, type Summary } from "../summary.js";
import { duration } from "../terminal/style.js";
import { clipped, hasModel, unmetCues } from "../words.js";
import { h, type Html } from "./html.js";
import type { Media } from "./media.js";
import { historyTally, isWeak, type Listed } from "./order.js";
import { badge, stepView } from "./step-view.js";

const HISTORY_SHOWN = 20;
const MARKS = { passed: "✓", flaky: "~", unverified: "?", failed: "✗", broken: "!" };

export async function runView({ story, history, passedSince }: Listed, media: Media, open: boolean): Promise<Html> {
  const video = media.recording(story);
  const context = { story, media, hasVideo: typeof video === "object" };
  const steps: Html[] = [];
  for (const step of story.steps) steps.push(await stepView(step, context));
  const halted = haltedStep(story);
  const { headline, detail } = causeOf(story);
  const cause = halted?.halt!.reason === "postcondition" ? unmetCues(lastCues(halted)).join(". ") : "";
  const tokens = story.events.find((each) => each.event === "end")?.usage;
  const spent = (tokens?.input_tokens ?? 0) + (tokens?.output_tokens ?? 0);
  const facts = [
    when(story),
    `judged by ${story.judge || "nobody"}`,
    ...(hasModel(story.judge) ? [`${plural(story.calls, "model call")}, ${plural(spent, "token")}`] : []),
    ...(story.start?.commit ? [`commit ${story.start.commit.slice(0, 10)}`] : []),
    `run ${story.run}`,
  ];
  return h`<details class="run" data-name="${story.name}" ${open && h`open`}><summary>
      ${badge(story.status)} <h2 class="title">${story.name}</h2>
      ${story.flaky && badge("flaky")} ${isWeak(story) && badge("weak")} ${passedSince && badge("passed since")}
      ${history.length > 1 && historyView(history, story)} <span class="facts">${duration(story.ms)}</span>
      ${isRed(story) && h`<span class="cause">${clipped(headline, 200)}. ${clipped(cause || detail, 200)}</span>`}
    </summary><div class="body">
    ${story.warnings.filter(({ step }) => step === undefined).map(({ text }) => h`<p class="warning">${text}</p>`)}
    ${steps}
    ${typeof video === "object" && h`<video data-media="${video.id}" controls muted preload="auto" aria-label="The run's recording"></video>`}
    ${video === "too large" && h`<p class="none">The recording is left out, to keep the page small.</p>`}
    <p class="facts">${facts.join(" · ")}</p></div></details>`;
}

function historyView(history: Summary[], own: Summary): Html {
  const marks = history.slice(-HISTORY_SHOWN).map((run) => {
    const state = run.flaky && !isRed(run) ? "flaky" : run.status;
    return h`<i class="${state} ${run === own && "own"}" title="${when(run)}: ${state}">${MARKS[state]}</i>`;
  });
  const tally = historyTally(history);
  return h`<span class="history" role="img" aria-label="History: ${tally}">${marks} <span class="facts">${tally}</span></span>`;
}

function when({ startedAt }: Summary): string {
  const date = new Date(startedAt * 1000);
  return date.getTime() > 0 ? `${date.toISOString().slice(0, 19).replace("T", " ")} UTC` : "no start time";
}
