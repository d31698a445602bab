import { encodeView } from "../evidence/image.js";
import { isSameFrame } from "../evidence/observation.js";
import { encodePicture } from "../evidence/pictures/files.js";
import type { Frame } from "../evidence/types.js";
import type { LogWriter } from "../log/writer.js";
import type { Log } from "../runner/log.js";

/** The runner's view of a log on disk. */
export function runLog(writer: LogWriter): Log {
  let last: { frame: Frame; blackedOut: string; shot: string } | undefined;
  return {
    runDir: writer.runDir,
    write: (event) => writer.write(event),
    async shoot(name, view, reuse) {
      const { frame } = view;
      const blackedOut = JSON.stringify(view.concealed.boxes);
      if (!reuse || !last || !isSameFrame(last.frame, frame) || last.blackedOut !== blackedOut) {
        last = { frame, blackedOut, shot: writer.attach(`${name}.png`, await encodeView(view)) };
      }
      return last.shot;
    },
    picture: async (name, picture) => writer.attach(`${name}.png`, await encodePicture(picture)),
  };
}
