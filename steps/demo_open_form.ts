import { App, Cand, Step, absent, press, typeText } from "cuestep";

export const APP = App({ command: ["../demo/app.py"], window: "Stockroom" });

// The demo's password is public. For a real one, type "$user_password": see docs/secrets.md.
const SIGN_IN = Cand({
  id: "sign-in",
  does: "Type the user and password, and submit",
  when: ["Welcome back"],
  once: true,
  actions: [typeText("demo\nstockroom\n")],
});

const DISMISS = Cand({ id: "dismiss", does: "Close whatever is in the way", actions: [press("esc")] });
const NEW_FORM = Cand({ id: "new-form", does: "Open the New item form", actions: [press("ctrl+n")] });

export const STEPS = [
  Step({
    goal: "Sign in.",
    cands: [SIGN_IN, DISMISS],
    done: "The list 'All items' is shown, with 'Signed in as demo'.",
    cues: ["All items", "Signed in as demo", absent("Error")],
    lintIgnore: ["plain-secret"],
  }),
  Step({
    goal: "Open the New item form.",
    cands: [NEW_FORM],
    done: "A form titled 'New item' is open.",
    cues: ["New item", "Cancel"],
  }),
];
