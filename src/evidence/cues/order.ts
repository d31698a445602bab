import * as z from "zod";
import { union, type Box } from "../../base/boxes.js";
import type { OrderCue } from "../../dsl/cues.js";
import { quoted } from "../../dsl/parts.js";
import { container, exactly, hasKey, pattern } from "../../dsl/schema-parts.js";
import { isInTitleBar } from "../observation.js";
import { findCue } from "../text/match.js";
import { columnsOf, isInOrder } from "../text/order.js";
import { inContainer, insideOf, needsOfContainer } from "../tree/containers.js";
import { listed } from "../tree/describe.js";
import { outsideTitles } from "./counting.js";
import { unseen, type CueKind } from "./kind.js";

export interface TaggedOrder extends OrderCue {
  kind: "order";
}

/** Some texts from the top down. */
export const orderCue: CueKind<OrderCue, TaggedOrder> = {
  isMeant: (value) => hasKey(value, "inOrder"),
  schema: exactly({
    inOrder: z.array(pattern, 'Must be a list of texts, such as ["Apple", "Pear"].').min(2, "Needs two texts or more."),
    in: container.optional(),
  }),
  mayBeUnwanted: false,
  tag: (written) => ({ kind: "order", ...written }),
  describe: (cue) => `${cue.inOrder.map(quoted).join(", ")} in that order${inContainer(cue.in)}`,
  textsOf: ({ inOrder }) => inOrder,
  needs: (cue) => needsOfContainer(cue.in),

  queriesOf(cue, observation) {
    const inside = insideOf(observation, cue.in);
    if (typeof inside === "string") return [];
    return cue.inOrder.map((text) => outsideTitles({ text, accepts: ({ box }) => inside(box) }, observation));
  },

  evaluate({ inOrder: texts, in: within }, { scene }) {
    const inside = insideOf(scene, within);
    if (typeof inside === "string") return unseen({ unknown: inside });
    const found = texts.map((text) =>
      [...findCue(scene.lines, text)].filter(({ box }) => inside(box) && !isInTitleBar(scene, box)),
    );
    const missing = texts.filter((_, at) => found[at]!.length === 0);
    if (missing.length > 0) {
      const where = inContainer(within) || " on the screen";
      return unseen({ actual: `${missing.map(quoted).join(", ")} ${missing.length > 1 ? "are" : "is"} not${where}.` });
    }
    const columns = columnsOf(scene.lines, texts, found);
    const wrong = columns.find((column) => !isInOrder(column, texts));
    if (wrong)
      return unseen({
        actual: `From the top down, the screen has ${listed(wrong.map(({ index }) => quoted(texts[index]!)))}.`,
      });
    const places = columns[0]!.map(({ index, match }) => ({ ...match.box, matched: String(index) }));
    return { seen: true, box: places.reduce<Box>(union, places[0]!), places };
  },
};
