// The journey of library.feature, for xa11y. Its desktop is given in the environment.
import { spawn } from "node:child_process";
import process from "node:process";
import xa11y from "@crowecawcaw/xa11y";

const child = spawn("/usr/bin/python3", ["-B", process.argv[2], "3"], { stdio: "ignore" });
try {
  const app = await xa11y.App.byPid(child.pid, { timeout: 10_000 });
  const reminders = app.locator('check_box[name="Send reminders"]');
  const name = app.locator("text_field").first();
  const see = (text) => app.locator(`[name="${text}"]`).first().waitVisible();
  const type = async (text) => {
    await name.setValue(text);
    await name.waitUntil((field) => field?.value === text);
  };

  await reminders.toggle();
  await see("Reminders are on");
  await type("Kettle");
  await app.locator('button[name="Add"]').press();
  await see("5.00");
  await reminders.toggle();
  await see("Reminders are off");
  await type("Teapot");
} finally {
  child.kill();
}
