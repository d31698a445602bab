import { Step, absent, click, fill } from "cuestep";

export { APP } from "./_phrases.js";

export const STEPS = [
  // The demo's password is public. For a real one, type "$user_password": see docs/secrets.md.
  Step({
    goal: "Sign in.",
    actions: [...fill("User", "demo"), ...fill("Password", "stockroom"), click("Sign in")],
    cues: ["All items", "Signed in as demo", absent("Error")],
    lintIgnore: ["plain-secret"],
  }),
];
