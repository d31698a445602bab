import type { CueState } from "../../log/events.js";
import { plural } from "../../text.js";
import { fromCwd, inputTime, shotBefore, type StepStory, type Story, type Try } from "../story.js";
import { whatWasSeen } from "../terminal/halt-lines.js";
import { duration, plain } from "../terminal/style.js";
import { actionsText, quotedCue } from "../words.js";
import { h, type Html } from "./html.js";
import type { Media } from "./media.js";

/** The video starts this long before a step's input, so that the screen before it is seen. */
const RUN_UP_S = 0.2;
const BOX_PADDING = 3;

export interface RunContext {
  story: Story;
  media: Media;
  hasVideo: boolean;
}

export function badge(word: string): Html {
  return h`<span class="badge ${word.replace(" ", "-")}">${word}</span>`;
}

export async function stepView(step: StepStory, context: RunContext): Promise<Html> {
  const { number, goal, outcome, weak, tries, popups, skip, halt, ms, tokens, place } = step;
  const { story, hasVideo } = context;
  const facts = outcome === "not run" ? "" : `${duration(ms)}, ${plural(tokens, "token")}`;
  const head = h`${badge(outcome)} <span class="title">${number}. ${goal}</span> ${story.start?.rerun && place && h`<span class="facts">line ${place.line}</span>`} ${weak && badge("weak")} <span class="facts">${facts}</span>`;
  if (outcome === "not run") return h`<div class="step idle">${head}</div>`;

  const last = tries.findLast(({ verify }) => verify)?.verify;
  const after = halt?.shot ? halt : last;
  const cues = after?.cues ?? [];
  const seekTo = hasVideo && tries[0] && Math.max(0, inputTime(tries[0]) - story.recording!.firstFrame - RUN_UP_S);
  const [screens, differences, popupShots] = await Promise.all([
    Promise.all([figure("Before", shotBefore(story, step), [], context), figure("After", after?.shot, cues, context)]),
    Promise.all(
      cues.filter(({ diff }) => diff).map((cue) => figure(`Difference from ${cue.cue}`, cue.diff, [], context)),
    ),
    Promise.all(popups.map(({ id, shot }) => figure(`Pop-up: ${id}`, shot, [], context))),
  ]);
  const warnings = new Set(tries.flatMap(({ verify }) => verify?.warnings ?? []));
  return h`<details class="step" ${halt && h`open`}><summary>${head}</summary><div class="body">
    ${halt && h`<pre class="why"><b>${halt.reason}</b>: ${plain(halt.detail)}</pre>`}
    ${skip && h`<p class="warning">Skipped: ${skip.detail}</p>`}
    ${[...warnings].map((text) => h`<p class="warning">${text}</p>`)}
    <div class="screens">${screens}${differences}${popupShots}</div>
    ${last && h`<p>Expected: ${last.done}</p>`}
    ${cues.length > 0 && cueTable(cues)}
    ${tries.map((each) => tryView(each, tries.length > 1))}
    ${after && h`<details class="text"><summary>The text that was read</summary><pre>${plain(after.screen)}</pre></details>`}
    <p class="facts">
      ${typeof seekTo === "number" && h`<button type="button" data-seek="${seekTo.toFixed(2)}">Play from step ${number}</button>`}
      ${place && h`<code>${fromCwd(story, place.file)}:${place.line}</code>`}
    </p></div></details>`;
}

async function figure(
  label: string,
  shot: string | null | undefined,
  cues: CueState[],
  { story, media }: RunContext,
): Promise<Html> {
  const picture = await media.picture(story, shot);
  if (typeof picture === "string") {
    const why =
      picture === "too large"
        ? "left out, to keep the page small"
        : shot
          ? "its file is not beside the log"
          : "none was taken";
    return h`<figure><figcaption>${label}</figcaption><p class="none">No screenshot: ${why}.</p></figure>`;
  }
  const { left, top, width, height } = picture.region;
  const boxes = cues.map(({ box, want, seen, cue }) => {
    const [x, y, more] = [(box?.x ?? 0) - BOX_PADDING, (box?.y ?? 0) - BOX_PADDING, 2 * BOX_PADDING];
    return (
      box &&
      h`<rect class="${want === seen ? "met" : "unmet"}" x="${x}" y="${y}" width="${box.width + more}" height="${box.height + more}"><title>${cue}</title></rect>`
    );
  });
  return h`<figure><figcaption>${label}</figcaption>
    <button type="button" class="screen" aria-pressed="false" title="Enlarge">
      <img data-media="${picture.id}" alt="Screenshot: ${label}" width="${width}" height="${height}">
      <svg viewBox="${left} ${top} ${width} ${height}" aria-hidden="true">${boxes}</svg>
    </button></figure>`;
}

function cueTable(cues: CueState[]): Html {
  const rows = cues.map((cue) => {
    const state = cue.want === cue.seen ? "met" : "unmet";
    return h`<tr class="${state}"><td>${state === "met" ? "✓ holds" : "✗ fails"}</td><td>${!cue.want && "no "}${quotedCue(cue)}</td><td>${whatWasSeen(cue)}</td></tr>`;
  });
  return h`<table><thead><tr><th>State</th><th>Cue</th><th>Seen</th></tr></thead><tbody>${rows}</tbody></table>`;
}

function tryView({ choice, act, verify }: Try, isOneOfMany: boolean): Html {
  const { table, does, id, confidence } = choice;
  const rows = [...new Set([...table, id])].map((row, at) => {
    const isPick = row === id;
    return h`<tr class="${isPick && "pick"}"><td>${row}</td><td>${does?.[at]}</td><td>${isPick && `picked, confidence ${confidence.toFixed(2)}`}</td></tr>`;
  });
  const score = !verify ? "not scored" : verify.p === null ? "no score" : `score ${verify.p.toFixed(2)}`;
  const did = act && act.actions.length > 0 && h`, <code>${actionsText(act.actions)}</code>`;
  return h`<details class="try" ${(choice.try === 1 || !isOneOfMany) && h`open`}><summary>Try ${choice.try}: <b>${id}</b>${did}, ${score}</summary>
    <table><thead><tr><th>Candidate</th><th>Does</th><th>Pick</th></tr></thead><tbody>${rows}</tbody></table></details>`;
}
