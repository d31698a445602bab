export { launch } from "./api/launch.js";
export type { LaunchedApp, LaunchOptions, WebLaunchOptions } from "./api/launched-app.js";
export { run, type RunOptions } from "./api/run.js";
export { UsageError } from "./base/errors.js";
export { Halt, type HaltReason } from "./base/halt.js";
export type { LogEvent, Status } from "./log/events.js";
export type { RunResult, SuiteResult } from "./outputs/result.js";
