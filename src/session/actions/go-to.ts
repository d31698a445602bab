import { Halt } from "../../base/halt.js";
import { quoted } from "../../dsl/parts.js";
import { words } from "../../dsl/schema-parts.js";
import { waitUntilDrawn } from "../watch.js";
import { noteInput, type ActionKind, type ActionOf } from "./kind.js";

export const NOT_A_WEB_APP = "goTo() needs an APP with a url.";

export const goToAction: ActionKind<ActionOf<"goTo">> = {
  shape: { url: words },
  async perform({ url }, acting) {
    const { stage } = acting;
    if (!stage.app.goTo) throw new Halt("setup", NOT_A_WEB_APP);
    noteInput(acting);
    await stage.app.goTo(url, stage.signal);
    await waitUntilDrawn(stage);
  },
  describe: ({ url }) => `go to ${quoted(url)}`,
};
