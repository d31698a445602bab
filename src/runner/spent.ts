import { noUsage, type Judge, type Usage } from "../judge/judge.js";

/** Starts to count a judge's calls and tokens. The function gives those since then, or nothing if it made no call. */
export function meter(judge: Judge): () => Usage | undefined {
  const before = { ...(judge.usage ?? noUsage()) };
  return () => {
    const { calls, input_tokens, output_tokens } = judge.usage ?? before;
    if (calls === before.calls) return undefined;
    return {
      calls: calls - before.calls,
      input_tokens: input_tokens - before.input_tokens,
      output_tokens: output_tokens - before.output_tokens,
    };
  };
}
