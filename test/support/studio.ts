import { once } from "node:events";
import { expect } from "vitest";

export const PATIENT = { timeout: 30_000, interval: 50 };

/** Starts `cuestep studio`, and gives its link and the function that interrupts it. */
export async function startStudio(ws, args = [], env = {}) {
  const running = ws.start(["studio", "--size", "900x620", ...args], { env });
  const [line] = await once(running.stdout, "data");
  const stop = () => {
    running.kill("SIGINT");
    return running;
  };
  return { link: String(line).trim(), stop };
}

/** The studio's page, used as a person does: by its labels, and with the mouse on the app's picture. */
export class StudioPage {
  constructor(page) {
    this.page = page;
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async create(command, file) {
    await this.page.getByLabel("The app's command").fill(command);
    await this.page.getByLabel("File").fill(file);
    await this.press("Start the app");
    await this.page.getByText("The app is here").waitFor();
  }

  /** Types into the field for cues and targets, and waits for it to say this. */
  async probe(source, finding) {
    const field = this.page.getByLabel("Try a cue or a target");
    await expect
      .poll(async () => {
        await field.fill("");
        await field.fill(source);
        await this.page.waitForTimeout(300);
        return this.page.locator(".cues [role=status]").innerText();
      }, PATIENT)
      .toMatch(finding);
  }

  /** Moves the mouse to what a source lights up. */
  async pointAt(source) {
    await this.probe(source, /one place|weak|holds/);
    const { x, y, width, height } = await this.page.locator("rect.match").first().boundingBox();
    await this.page.getByLabel("Try a cue or a target").fill("");
    await this.page.mouse.move(x + width / 2, y + height / 2);
  }

  async click(source) {
    await this.pointAt(source);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  async pick(source) {
    await this.press("Pick a cue");
    await this.click(source);
    await this.press("Use the app");
  }

  accept(cue) {
    return this.page.getByRole("toolbar", { name: "Suggested cues" }).getByText(cue).first().click();
  }

  steps() {
    return expect.poll(() => this.page.locator(".step .what").allInnerTexts(), PATIENT);
  }

  notice() {
    return expect.poll(() => this.page.locator(".status").innerText(), PATIENT);
  }
}
