// Tells `cuestep export` whether a spec is green, and which assertions it made.
const { writeFileSync } = require("node:fs");

module.exports = class Reporter {
  errors = [];
  assertions = new Map();
  passed = 0;

  constructor({ report }) {
    this.report = report;
  }

  onError({ message }) {
    this.errors.push(message);
  }

  onStepEnd(test, result, step) {
    if (step.category !== "expect" || step.error) return;
    let outermost = step;
    while (outermost.parent) outermost = outermost.parent;
    const where = outermost.category === "test.step" ? outermost.title : test.title;
    const params = JSON.stringify(step.params ?? {}, (_, value) => (value instanceof RegExp ? String(value) : value));
    const key = `${where}: ${step.title} ${params}`;
    this.assertions.set(key, (this.assertions.get(key) ?? 0) + 1);
  }

  onTestEnd(test, { status, errors, retry }) {
    if (status === "passed" && test.expectedStatus === "passed" && retry === 0) this.passed++;
    else
      this.errors.push(
        `The test "${test.title}" ${status === "passed" ? "passed only when tried again" : `is ${status}`}.`,
      );
    for (const { message, snippet } of errors) this.errors.push([message, snippet].filter(Boolean).join("\n\n"));
  }

  onEnd({ status }) {
    const isGreen = status === "passed" && this.passed > 0 && this.errors.length === 0;
    writeFileSync(this.report, JSON.stringify({ isGreen, errors: this.errors, assertions: [...this.assertions] }));
  }
};
