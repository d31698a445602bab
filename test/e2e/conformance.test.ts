import { afterAll, beforeAll, describe, vi } from "vitest";
import { conformance } from "../support/conformance.js";
import { WEB } from "../support/web-probe.js";

// cua.test.ts runs the same suite on the Cua driver, since that file has the server.
describe("the local driver", () => conformance(() => ({})));

describe.each(["chromium", "chromium-headless-shell"])("the browser desktop on %s", (browser) => {
  beforeAll(() => void vi.stubEnv("CUESTEP_BROWSER", browser));
  afterAll(() => void vi.unstubAllEnvs());
  conformance(() => ({}), WEB);
});
