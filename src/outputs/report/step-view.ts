import { isBuiltin } from "../../base/builtin-candidates.js";
import { plain, plural } from "../../base/text.js";
import type { CueState } from "../../log/events.js";
import { fromCwd, inputTime, shotBefore, type StepStory, type Story, type Try } from "../story.js";
import { whatWasSeen } from "../terminal/halt-lines.js";
import { duration } from "../terminal/style.js";
import { actionsText, cueWithNo, hasModel, isMet, pickInWords } from "../words.js";
import { h, type Html } from "./html.js";
import type { Media } from "./media.js";

/** The video starts this long before a step's input, so that the screen before it is seen. */
const RUN_UP_S = 0.2;
const BOX_PADDING = 3;
const POINT_RADIUS = 14;

export interface RunContext {
  story: Story;
  media: Media;
  hasVideo: boolean;
  /** Every step starts open, and not only one that halted. */
  isOpen?: boolean;
}

export function badge(word: string): Html {
  return h`<span class="badge ${word.replace(" ", "-")}">${word}</span>`;
}

export async function stepView(step: StepStory, context: RunContext): Promise<Html> {
  const { number, goal, outcome, weak, tries, popups, skip, halt, ms, tokens, place } = step;
  const { story, hasVideo } = context;
  const byModel = hasModel(story.judge);
  const facts = outcome === "not run" ? "" : `${duration(ms)}${byModel ? `, ${plural(tokens, "token")}` : ""}`;
  const head = h`${badge(outcome)} <span class="title">${number}. ${goal}</span> ${story.start?.rerun && place && h`<span class="facts">line ${place.line}</span>`} ${weak && badge("weak")} <span class="facts">${facts}</span>`;
  if (outcome === "not run") return h`<div class="step idle">${head}</div>`;

  const last = tries.findLast(({ verify }) => verify)?.verify;
  const after = halt?.shot ? halt : last;
  const cues = after?.cues ?? [];
  const seekTo = hasVideo && tries[0] && Math.max(0, inputTime(tries[0]) - story.recording!.firstFrame - RUN_UP_S);
  const [screens, differences, popupShots] = await Promise.all([
    Promise.all([
      figure("Before", shotBefore(story, step), pointMarks(tries[0]?.act?.points ?? []), context),
      figure("After", after?.shot, cueMarks(cues), context),
    ]),
    Promise.all(
      cues.filter(({ diff }) => diff).map((cue) => figure(`Difference from ${cue.cue}`, cue.diff, [], context)),
    ),
    Promise.all(popups.map(({ id, shot }) => figure(`Pop-up: ${id}`, shot, [], context))),
  ]);
  const warnings = new Set(tries.flatMap(({ verify }) => verify?.warnings ?? []));
  return h`<details class="step" ${(halt ?? context.isOpen) && h`open`}><summary>${head}</summary><div class="body">
    ${halt && h`<pre class="why"><b>${halt.reason}</b>: ${plain(halt.detail)}</pre>`}
    ${skip && h`<p class="warning">Skipped: ${skip.detail}</p>`}
    ${[...warnings].map((text) => h`<p class="warning">${text}</p>`)}
    <div class="screens">${screens}${differences}${popupShots}</div>
    ${last && h`<p>Expected: ${last.done}</p>`}
    ${cues.length > 0 && cueTable(cues)}
    ${tries.map((each) => tryView(each, tries.length > 1, byModel))}
    ${after && h`<details class="text"><summary>The text that was read</summary><pre>${plain(after.screen)}</pre></details>`}
    ${after?.tree && h`<details class="text"><summary>The widgets that showed</summary><pre>${plain(after.tree.join("\n"))}</pre></details>`}
    <p class="facts">
      ${typeof seekTo === "number" && h`<button type="button" data-seek="${seekTo.toFixed(2)}">Play from step ${number}</button>`}
      ${place && h`<code>${fromCwd(story, place.file)}:${place.line}</code>`}
    </p></div></details>`;
}

async function figure(
  label: string,
  shot: string | null | undefined,
  marks: Html[],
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
  return h`<figure><figcaption>${label}</figcaption>
    <button type="button" class="screen" aria-pressed="false" title="Enlarge">
      <img data-media="${picture.id}" alt="Screenshot: ${label}" width="${width}" height="${height}">
      <svg viewBox="${left} ${top} ${width} ${height}" aria-hidden="true">${marks}</svg>
    </button></figure>`;
}

function cueMarks(cues: CueState[]): Html[] {
  return cues.flatMap((state) => {
    if (!state.box) return [];
    const { x, y, width, height } = state.box;
    const more = 2 * BOX_PADDING;
    return h`<rect class="${isMet(state) ? "met" : "unmet"}" x="${x - BOX_PADDING}" y="${y - BOX_PADDING}" width="${width + more}" height="${height + more}"><title>${state.cue}</title></rect>`;
  });
}

/** A ring wherever the pointer acted, numbered if there are several. */
function pointMarks(points: { x: number; y: number }[]): Html[] {
  return points.map(({ x, y }, at) => {
    const number =
      points.length > 1 && h`<text class="point" x="${x + POINT_RADIUS}" y="${y - POINT_RADIUS}">${at + 1}</text>`;
    return h`<circle class="point" cx="${x}" cy="${y}" r="${POINT_RADIUS}"/>${number}`;
  });
}

function cueTable(cues: CueState[]): Html {
  const rows = cues.map((cue) => {
    const state = isMet(cue) ? "met" : "unmet";
    return h`<tr class="${state}"><td>${state === "met" ? "✓ holds" : "✗ fails"}</td><td>${cueWithNo(cue)}</td><td>${whatWasSeen(cue)}</td></tr>`;
  });
  return h`<table><thead><tr><th>State</th><th>Cue</th><th>Seen</th></tr></thead><tbody>${rows}</tbody></table>`;
}

function tryView({ choice, act, verify }: Try, isOneOfMany: boolean, byModel: boolean): Html {
  const { table, does, id, confidence } = choice;
  const picked = byModel ? `picked, confidence ${confidence.toFixed(2)}` : "picked";
  const rows = [...new Set([...table, id])].flatMap((row, at) => {
    if (!byModel && isBuiltin(row)) return [];
    return h`<tr class="${row === id && "pick"}"><td>${row}</td><td>${does?.[at]}</td><td>${row === id && picked}</td></tr>`;
  });
  const score = !verify || verify.p === null ? "no score" : `score ${verify.p.toFixed(2)}`;
  const result = !verify ? "cut short" : byModel ? score : verify.ok ? "done" : "not done";
  const did = act && act.actions.length > 0 && h`, <code>${actionsText(act.actions)}</code>`;
  const points = act?.points?.map(({ x, y }) => `(${x}, ${y})`).join(", ");
  return h`<details class="try" ${(choice.try === 1 || !isOneOfMany) && h`open`}><summary>Try ${choice.try}: <b>${byModel ? id : pickInWords(choice)}</b>${did}${points && ` at ${points}`}, ${result}</summary>
    ${rows.length > 0 && h`<table><thead><tr><th>Candidate</th><th>Does</th><th>Pick</th></tr></thead><tbody>${rows}</tbody></table>`}</details>`;
}
