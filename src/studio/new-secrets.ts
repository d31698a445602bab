import path from "node:path";
import { variableFor } from "../secrets/load.js";
import type { Settings } from "../suite/settings.js";

/** Typed text that the app did not show. It is kept in memory only, since the secrets' folder is outside the project. */
export class NewSecrets {
  readonly #names: string[] = [];

  constructor(private readonly settings: Settings) {}

  /** Makes them known to the studio's own runs, and tells whether any was new. */
  take(found: ReadonlyMap<string, string>): boolean {
    const fresh = [...found].filter(([name]) => !this.#names.includes(name));
    for (const [name, value] of fresh) {
      this.#names.push(name);
      this.settings.secretVariables = new Map([...this.settings.secretVariables, [variableFor(name), value]]);
    }
    return fresh.length > 0;
  }

  get reminder(): string {
    const sentences = this.#names.map((name) => {
      const where = `${path.join(this.settings.flags.secretsDir, name)} (mode 600), or set ${variableFor(name)}`;
      return `Text that the app did not show is written as $${name}. For other runs, put it in ${where}.`;
    });
    return sentences.join(" ");
  }
}
