export { click, focus, press, typeText, wait, type Action, type Point } from "./dsl/actions.js";
export { absent, type AbsentCue, type Cue, type TextCue } from "./dsl/cues.js";
export { App, Cand, Step, type Context, type Hook } from "./dsl/steps.js";
