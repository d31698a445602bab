/** The tokens of an answer, with these probabilities after the opening. The first of them is the one chosen. */
export function tokensOf(odds, opening = '{"answer": "') {
  const top_logprobs = Object.entries(odds).map(([token, p]) => ({ token, logprob: Math.log(p) }));
  const certain = (token) => ({ token, logprob: 0, top_logprobs: [{ token, logprob: 0 }] });
  return [certain(opening), { ...top_logprobs[0], top_logprobs }, certain('"}')];
}

/** A reply of OpenAI's chat API, for `service`. */
export function answers(odds, opening) {
  const content = tokensOf(odds, opening);
  const message = { role: "assistant", content: content.map(({ token }) => token).join("") };
  const usage = { prompt_tokens: 100, completion_tokens: 5 };
  const body = JSON.stringify({ choices: [{ index: 0, message, logprobs: { content } }], usage });
  return { body, headers: { "content-type": "application/json" } };
}
