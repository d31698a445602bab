import { waitUntilDrawn } from "../watch.js";
import { noteInput, type ActionKind, type ActionOf } from "./kind.js";

export const restartAction: ActionKind<ActionOf<"restart">> = {
  shape: {},
  async perform(_, acting) {
    const { stage } = acting;
    noteInput(acting);
    await stage.app.restart(stage.signal);
    await waitUntilDrawn(stage);
  },
  describe: () => "restart the app",
};
