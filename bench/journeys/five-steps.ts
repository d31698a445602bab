import { App, type Step } from "cuestep";
import { STEPS as SUBMIT } from "../../steps/demo_submit.js";

export const APP = App({ command: ["../../demo/app.py"], window: "Stockroom" });

/** The demo's journey, and the form opened again. The recipe has no hold or check, so neither has this. */
export const STEPS: Step[] = [...SUBMIT, SUBMIT[1]!].map((step) => ({ ...step, holdMs: 0, check: undefined }));
