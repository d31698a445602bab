import type { LaunchOptions, LaunchedApp, WebLaunchOptions } from "./launched-app.js";

/**
 * Starts an app on a desktop, for a test that is written in Vitest, Jest or node:test.
 * @example const app = await launch({ command: ["./my-app"], window: "My App" });
 */
export async function launch(options: LaunchOptions | WebLaunchOptions): Promise<LaunchedApp> {
  // `run` starts sooner without the reader, which it loads while the step files do.
  return (await import("./driven-app.js")).DrivenApp.launch(options);
}
