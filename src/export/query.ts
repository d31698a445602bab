import type { Locator, Page } from "playwright-core";

export type Argument = string | number | boolean | RegExp | Query | readonly Argument[] | Options;
export interface Options {
  [key: string]: Argument | undefined;
}

/** A Playwright locator as data, so that the one which is proved on the page is the one which is written. */
export class Query {
  constructor(
    /** The name of its page's variable in the spec. */
    readonly page: string,
    readonly calls: readonly { method: string; args: Argument[] }[] = [],
  ) {}

  with(method: string, ...args: Argument[]): Query {
    return new Query(this.page, [...this.calls, { method, args }]);
  }

  /** What another query finds inside this one. */
  inside(inner: Query): Query {
    return new Query(this.page, [...this.calls, ...inner.calls]);
  }

  get visible(): Query {
    // A role is found only where it shows.
    return this.calls.findLast(({ method }) => method !== "filter")?.method === "getByRole"
      ? this
      : this.with("filter", { visible: true });
  }

  on(page: Page): Locator {
    const live = (value: Argument | undefined): unknown => {
      if (value instanceof Query) return value.on(page);
      if (typeof value !== "object" || value instanceof RegExp) return value;
      return Object.fromEntries(Object.entries(value as Options).map(([key, each]) => [key, live(each)]));
    };
    type Chain = Record<string, (...args: unknown[]) => Chain>;
    const call = (chain: Chain, { method, args }: Query["calls"][number]): Chain => chain[method]!(...args.map(live));
    return this.calls.reduce(call, page as unknown as Chain) as unknown as Locator;
  }
}

/** Something of the journey has no form in a spec. The message is a clause that says why. */
export class NotCarried extends Error {}
