/** The functions that a spec may need, by name. Each is written only into a spec that calls it. */
export const HELPERS: Record<string, string> = {
  secret: `function secret(variable: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(\`Set the environment variable \${variable}.\`);
  return value;
}`,

  capture: `/** A pattern's first group, or all that it matches. */
function capture(text: string, pattern: RegExp): string {
  const match = pattern.exec(text);
  if (!match) throw new Error(\`\${pattern} is not in "\${text}".\`);
  return match[1] ?? match[0];
}`,

  escapeRegExp: String.raw`function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}`,

  holdsFor: `/** Waits until some assertions pass, and fails if one of them stops passing within \`ms\`. */
async function holdsFor(ms: number, assertions: (check: typeof expect) => Promise<void>): Promise<void> {
  await assertions(expect);
  const end = Date.now() + ms;
  while (Date.now() < end) await assertions(expect.configure({ timeout: 1 }));
}`,

  watchFor: `/** Watches for what must never show. Gives a function that watches for \`ms\` more, and fails if it has shown. */
function watchFor(unwanted: Locator): (ms?: number) => Promise<void> {
  let end = Infinity;
  let hasShown = false;
  const watching = (async () => {
    while (!hasShown && Date.now() < end) {
      const shown = unwanted.first().waitFor({ timeout: 100 });
      hasShown = await shown.then(() => true).catch((error: Error) => error.name !== "TimeoutError");
    }
  })();
  return async (ms = 0) => {
    end = Date.now() + ms;
    await watching;
    expect(hasShown, \`\${unwanted} must never show\`).toBe(false);
  };
}`,

  answerDialogs: `/** Accepts or dismisses the next dialogs in turn, and gives their messages. A text is typed into a prompt. */
function answerDialogs(page: Page, ...answers: (boolean | string)[]): Promise<string[]> {
  const messages: string[] = [];
  return new Promise((resolve) => {
    page.on("dialog", async function reply(dialog) {
      const answer = answers[messages.length];
      const isLast = messages.push(dialog.message()) === answers.length;
      if (isLast) page.off("dialog", reply);
      await (answer === false ? dialog.dismiss() : dialog.accept(answer === true ? undefined : answer));
      if (isLast) resolve(messages);
    });
  });
}`,
};
