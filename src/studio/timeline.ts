import { h, type Html } from "../outputs/report/html.js";
import { Media } from "../outputs/report/media.js";
import { documentOf } from "../outputs/report/page.js";
import { stepView } from "../outputs/report/step-view.js";
import { readStory, type StepOutcome, type StepStory, type Story } from "../outputs/story.js";

/** Each step that has run since the app started, in order. */
export class Timeline {
  /** Goes up with each change. */
  version = 0;
  /** A block is known by its source, so an edit takes its outcome away. */
  #steps: { story: Story; step: StepStory; source: string }[] = [];

  add(number: number, log: string, source: string): void {
    const story = readStory(log);
    this.#steps.push({ story, source, step: story.steps.find((step) => step.number === number)! });
    this.version++;
  }

  clear(): void {
    this.#steps = [];
    this.version++;
  }

  /** How the last step that was written as `source` went. */
  resultOf(source: string): { outcome?: StepOutcome; halt?: string } {
    const step = this.#steps.findLast((each) => each.source === source)?.step;
    return { outcome: step?.outcome, halt: step?.halt && `${step.halt.reason}: ${step.halt.detail}` };
  }

  /** The steps as the report shows them. */
  async page(): Promise<string> {
    const media = new Media();
    const views: Html[] = [];
    for (const { story, step } of this.#steps)
      views.push(await stepView(step, { story, media, hasVideo: false, isOpen: true }));
    const empty = h`<p class="none">No step has run yet. Each one that does is shown here, with the screen before and after it.</p>`;
    return documentOf("Timeline", h`<main>${views.length > 0 ? views : empty}</main>`, media);
  }
}
