import { statSync } from "node:fs";
import { messageOf } from "../base/errors.js";
import { Halt } from "../base/halt.js";
import { shortPath } from "../base/paths.js";
import type { JourneyApp } from "../dsl/valid.js";
import { setupsOf } from "../journeys/discover.js";
import { Scope } from "../process/scope.js";
import { FolderSetups } from "../suite/folder-setups.js";
import type { Authoring } from "./authoring.js";

export interface Starting extends Pick<Authoring, "interrupts" | "say" | "mask" | "run"> {
  flags: { runsDir: string };
}

/** Does for a live app what a run does first: its folder's SETUP, and the journey that makes its home. */
export async function withStart<T>(
  file: string,
  app: JourneyApp,
  authoring: Starting,
  work: (app: JourneyApp) => Promise<T>,
): Promise<T> {
  const folders = new FolderSetups(authoring.flags.runsDir, authoring.interrupts, (line) =>
    authoring.say(authoring.mask(line)),
  );
  let scope: Scope | undefined;
  let { home } = app;
  try {
    if (home && statSync(home, { throwIfNoEntry: false })?.isFile()) {
      scope = Scope.create();
      const saveHome = scope.path("home");
      const [run] = await authoring.run(home, { repeat: 1, saveHome });
      if (!run || run.halt)
        throw new Halt("setup", `The app's home comes from ${shortPath(home)}, which did not pass.`);
      home = saveHome;
    }
    const env = await folders.enter(setupsOf(file, ["."])).catch((error: unknown) => {
      throw new Halt("setup", messageOf(error));
    });
    return await work({ ...app, home, env: { ...env, ...app.env } });
  } finally {
    for (const fault of await folders.close()) authoring.say(`warning: ${authoring.mask(fault)}`);
    await scope?.close();
  }
}
