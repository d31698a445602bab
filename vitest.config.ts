import { defineConfig } from "vitest/config";

/** Only these may start an X server. */
const ON_A_DESKTOP = ["test/e2e/**/*.test.ts", "demo/*.test.ts"];
/** These spend minutes in npm, and seconds on a desktop. */
const INSTALLS = ["test/e2e/package.test.ts"];
// A desktop and its OCR workers fill two cores.
const limits = { fileParallelism: false, testTimeout: 90_000, hookTimeout: 90_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    projects: [
      { test: { name: "quick", include: ["test/**/*.test.ts"], exclude: ON_A_DESKTOP, ...limits } },
      { test: { name: "desktop", include: ON_A_DESKTOP, exclude: INSTALLS, ...limits } },
      { test: { name: "installs", include: INSTALLS, ...limits } },
    ],
  },
});
