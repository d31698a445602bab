import { text } from "../../dsl/schema-parts.js";
import { cutAfterSecrets } from "../../secrets/template.js";
import type { Stage } from "../stage.js";
import { noteInput, type ActionKind, type ActionOf } from "./kind.js";
import { confirmIfFilling, describeText, fieldBeingFilled, lookForEcho } from "./typing.js";

const typed = text
  .transform((written) => written.replaceAll(/\r\n?/g, "\n"))
  .refine((written) => !/[^\P{Cc}\n\t]|\p{Cs}/u.test(written), "Holds a control character. Use press() for keys.");

export const typeTextAction: ActionKind<ActionOf<"typeText">> = {
  shape: { text: typed },
  isKeyed: true,
  async perform({ text }, acting) {
    noteInput(acting);
    acting.sent.typedOn = await acting.stage.screen.observe();
    // What follows a Tab or an Enter may go elsewhere, and may take the field away.
    const [line] = fieldBeingFilled(acting) ? text.split(/[\n\t]/) : [text];
    await type(acting.stage, line!);
    if (line!.trim() !== "") await confirmIfFilling(acting, line!);
    if (line !== text) noteInput(acting);
    await type(acting.stage, text.slice(line!.length));
  },
  isSlight: ({ text }) => !text.includes("\n"),
  describe: ({ text }) => `type ${describeText(text)}`,
};

async function type(stage: Stage, text: string): Promise<void> {
  for (const part of (stage.isRecorded ? cutAfterSecrets(text) : [text]).filter(Boolean)) {
    await stage.input.type(stage.secrets.expand(part), stage.signal);
    await lookForEcho(stage, part);
  }
}
