import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

/** One statement has one effect. */
const CLEVER = [
  { selector: "SequenceExpression", message: "Write a statement for each effect, in place of a comma." },
  {
    selector:
      ":matches(VariableDeclarator[id.type=ArrayPattern] > ArrayExpression.init, AssignmentExpression[left.type=ArrayPattern] > ArrayExpression.right):not(:has(> SpreadElement))",
    message: "Write a statement for each variable, in place of [a, b] = [x, y].",
  },
];

/** Those that the plain scripts use, in a browser or in Node. */
const GLOBALS = [
  ...["window", "document", "HTMLImageElement", "atob", "URL", "Blob", "FormData", "confirm", "fetch"],
  ...["setTimeout", "clearTimeout", "console", "process", "require", "module", "__dirname", "__filename"],
];

export default defineConfig(
  { ignores: ["dist", "dist.draft", "runs", "bench/out"] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { "no-restricted-syntax": ["error", ...CLEVER] } },
  {
    files: ["agent.ts", "src/**/*.ts?(x)"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "max-lines": ["error", 250],
    },
  },
  // A rest parameter would tell users' editors that any extra argument is welcome.
  { files: ["src/dsl/*.ts", "src/dsl/checks/*.ts"], rules: { "prefer-rest-params": "off" } },
  {
    files: ["assets/**/*.?([cm])js", "demo-web/*.js"],
    rules: { "@typescript-eslint/no-require-imports": "off" },
    languageOptions: {
      globals: Object.fromEntries(GLOBALS.map((name) => [name, false])),
    },
  },
);
