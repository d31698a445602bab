/**
 * Parts of the names of tests that run only with ALL_TESTS=1, so that a run on two cores ends in 15 minutes.
 * Most are one more case of something that another test, or the benchmark, still shows.
 */
export const SLOW = [
  // The demo and the examples. `npm run bench -- soak examples plain` has these too.
  "the bug sign-in-refused",
  "the bug form-never-opens",
  "the bug toast-covers-item",
  "the example chromium.ts",
  "the example text_editor.ts",
  "the example sqlite_browser.ts",
  "a feature runs on the demo with no model",

  // Mishaps and the desktop.
  "a check that spins for ever",
  "a check that returns nothing",
  "an app that has another title",
  "an app that is not executable",
  "SIGTERM",
  "two runs started together",
  "--display starts the app only if no window matches",
  "a snapshot is stored on request",
  "an app that does not quit when it should",
  "under LC_ALL=C.UTF-8",
  "under LC_ALL=xx_XX.UTF-8",
  "on a terminal there is a live line",
  "an app that is kept is resumed with its state",

  // Jev.
  "500 makes the run broken",
  "an answer of the wrong kind makes the run broken",
  "a Retry-After of a minute",
  "already-done passes on a screen that shows it",

  // Suites and the package.
  "the Kubernetes Job is valid",
  "Ctrl-C ends every worker's run properly",
  "installed from npm pack",
  "installed from a git URL",

  // Outputs, agents and authoring.
  "an ElevenLabs that is slow",
  "an ElevenLabs that is answering with no sound",
  "the caption of a 3840x2160 screen",
  "an agent that needs a person",
  "a broken run goes to a person",
  "when it is killed, with an app up",
  "`init` waits out a splash text",
  "a bug gives a report, a looping model",
  "a heal shows its diff",
];
