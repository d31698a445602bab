import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

/** What each folder of src/ may import from the others. */
const MAY_IMPORT = {
  screen: [],
  log: [],
  process: [],
  secrets: ["screen"],
  dsl: ["screen", "process"],
  checks: ["dsl"],
  judge: [],
  lint: ["dsl", "secrets"],
  desktop: ["dsl", "screen", "process"],
  runner: ["dsl", "screen", "secrets", "judge", "desktop", "log"],
  suite: ["dsl", "log"],
  outputs: ["log"],
  plain: ["dsl", "checks"],
  author: ["dsl", "screen", "secrets", "desktop", "log", "plain", "process", "lint", "runner"],
  cycle: ["log", "process"],
};

/** The runner sees interfaces only, so its rules can be tested with no screen. */
const NOT_IN_RUNNER = [
  { group: ["node:*", "execa", "sharp", "**/x11/**"], message: "The runner does no I/O of its own." },
];

const directions = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const others = [...Object.keys(MAY_IMPORT), "cli"].filter((other) => other !== folder && !allowed.includes(other));
  const pattern = {
    regex: `^(\\.\\./)+(${others.join("|")})/`,
    message: `src/${folder} may import: ${allowed.join(", ") || "no other folder"}.`,
  };
  return {
    files: [`src/${folder}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [pattern, ...(folder === "runner" ? NOT_IN_RUNNER : [])] }],
    },
  };
});

export default defineConfig(
  { ignores: ["dist", "runs", "bench/out"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ["agent.ts", "src/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "max-lines": ["error", 250],
    },
  },
  // A rest parameter would tell users' editors that any extra argument is welcome.
  { files: ["src/dsl/*.ts", "src/checks/*.ts"], rules: { "prefer-rest-params": "off" } },
  {
    files: ["assets/*.js"],
    languageOptions: {
      globals: Object.fromEntries(["document", "HTMLImageElement", "atob", "URL", "Blob"].map((name) => [name, false])),
    },
  },
  directions,
);
