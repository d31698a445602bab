import { defineConfig } from "vitest/config";
import { escapeRegExp } from "./src/base/text.js";
import { SLOW } from "./test/slow.js";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testNamePattern: process.env.ALL_TESTS ? undefined : `^(?![^]*(${SLOW.map(escapeRegExp).join("|")}))`,
    globalSetup: "test/support/build.ts",
    // A desktop and its OCR workers fill two cores.
    fileParallelism: false,
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
