export type { CueState, EventOf, LogEvent, Status } from "./events.js";
export { readLog, type RunLog } from "./reader.js";
