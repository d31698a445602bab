import { describe } from "vitest";
import { conformance } from "../support/conformance.js";

// cua.test.ts runs the same suite on the Cua driver, since that file has the server.
describe("the local driver", () => conformance(() => ({})));
