import type { LogWriter } from "../../log/writer.js";
import type { Log } from "../../runner/run.js";
import { encodePng } from "../../screen/image.js";
import { encodePicture } from "../../screen/pictures/files.js";
import type { Frame } from "../../screen/types.js";

/** The runner's view of a log on disk. */
export function runLog(writer: LogWriter): Log {
  let last: { frame: Frame; blackedOut: string; shot: string } | undefined;
  return {
    runDir: writer.runDir,
    write: (event) => writer.write(event),
    async shoot(name, frame, blackOut, reuse) {
      const blackedOut = JSON.stringify(blackOut);
      if (!reuse || last?.frame !== frame || last.blackedOut !== blackedOut) {
        last = { frame, blackedOut, shot: writer.attach(`${name}.png`, await encodePng(frame, blackOut)) };
      }
      return last.shot;
    },
    picture: async (name, picture) => writer.attach(`${name}.png`, await encodePicture(picture)),
  };
}
