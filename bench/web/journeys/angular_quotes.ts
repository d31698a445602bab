import { Step, fill, press, restart } from "cuestep";
import { appAt } from "./_phrases.js";

export const APP = appAt("todomvc/angularjs/");

export const STEPS = [
  Step({
    goal: 'Add a todo with "quotes" and ${signs}.',
    actions: [...fill("What needs to be done?", 'Say "hi" to ${HOME} & <b>Bob</b>'), press("enter")],
    cues: ['Say "hi" to', "1 item left"],
  }),
  Step({ goal: "Find it after a restart.", actions: [restart()], cues: ['Say "hi" to', { title: "TodoMVC" }] }),
];
