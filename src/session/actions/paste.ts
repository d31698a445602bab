import { text } from "../../dsl/schema-parts.js";
import { noteInput, type ActionKind, type ActionOf } from "./kind.js";
import { describeText, lookForEcho } from "./typing.js";

export const pasteAction: ActionKind<ActionOf<"paste">> = {
  shape: { text },
  isKeyed: true,
  async perform({ text }, acting) {
    const { stage, sent } = acting;
    noteInput(acting);
    sent.typedOn = await stage.screen.observe();
    await stage.input.paste(stage.secrets.expand(text), stage.signal);
    await lookForEcho(stage, text);
  },
  isSlight: ({ text }) => !text.includes("\n"),
  describe: ({ text }) => `paste ${describeText(text)}`,
};
