import { BadAnswer } from "./hosted.js";

export interface Token {
  token: string;
  logprob: number;
}

/** One token of an answer, with the likeliest of those that could have stood in its place. */
export interface ChosenToken extends Token {
  top_logprobs?: Token[] | null;
}

const ANSWER = /"answer"\s*:\s*"\s?([a-z]+)/i;

/**
 * The probability of each label, from the tokens of `{"answer": "LABEL"}`. A listed token that starts no label is left
 * out, since the schema forbids it. What the server did not list may be any label, so it counts against them all.
 */
export function oddsOf(tokens: readonly ChosenToken[], labels: readonly string[]): number[] {
  let before = "";
  for (const chosen of tokens) {
    if (ANSWER.test(before + chosen.token)) return oddsAt(before, chosen, labels);
    before += chosen.token;
  }
  throw new BadAnswer(`did not keep to the JSON schema that it was given: ${JSON.stringify(before.slice(0, 100))}.`);
}

function oddsAt(before: string, chosen: ChosenToken, labels: readonly string[]): number[] {
  const others = chosen.top_logprobs ?? [];
  const listed = others.some(({ token }) => token === chosen.token) ? others : [chosen, ...others];
  const labelOf = ({ token }: Token): number => {
    const start = ANSWER.exec(before + token)?.[1]!.toLowerCase();
    return start ? labels.findIndex((label) => label.toLowerCase().startsWith(start)) : -1;
  };
  if (labelOf(chosen) < 0)
    throw new BadAnswer(`gave an answer that it was not offered: ${JSON.stringify(chosen.token)}.`);
  const massOf = (some: Token[]): number => some.reduce((sum, { logprob }) => sum + Math.exp(logprob), 0);
  const masses = labels.map((_, at) => massOf(listed.filter((each) => labelOf(each) === at)));
  const whole = masses.reduce((sum, mass) => sum + mass, Math.max(0, 1 - massOf(listed)));
  return masses.map((mass) => (whole > 0 ? Number((mass / whole).toFixed(4)) : 0));
}
