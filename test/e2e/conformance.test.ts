import { afterAll, beforeAll, describe, vi } from "vitest";
import { conformance } from "../support/conformance.js";
import { WEB } from "../support/web-probe.js";

// cua.test.ts runs the same suite on the Cua driver, since that file has the server.
describe("the local driver", () => conformance(() => ({})));

// The tests in web/ use the headless shell, which is found first.
describe("the browser desktop", () => {
  beforeAll(() => void vi.stubEnv("CUESTEP_BROWSER", "chromium"));
  afterAll(() => void vi.unstubAllEnvs());
  conformance(() => ({}), WEB);
});
