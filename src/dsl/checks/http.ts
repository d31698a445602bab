import { messageOf } from "../../base/errors.js";
import { refuseExtra } from "../extra-arguments.js";
import { ATTEMPT_MS, checkOf, compareText, shown, type Check, type Expected, type Spec } from "./expected.js";

export interface HttpCheck extends Expected {
  /** Fetched with GET, since a check is asked more than once. */
  url: string;
  headers?: Record<string, string>;
  /** Default: any from 200 to 299. */
  status?: number;
}

/**
 * Waits for a server's answer. `equals` and `contains` are about its body.
 * @example check: checkHttp({ url: "http://127.0.0.1:8080/items", contains: "Blue mug" })
 */
export function checkHttp(spec: Spec<HttpCheck>): Check {
  refuseExtra(checkHttp, arguments);
  return checkOf(spec, ["url", "headers", "status"], async ({ url, headers, status, ...expected }) => {
    let response: Response;
    let body: string;
    try {
      response = await fetch(url, { headers, signal: AbortSignal.timeout(ATTEMPT_MS) });
      body = await response.text();
    } catch (error) {
      throw new Error(`GET ${url} got no answer: ${messageOf((error as Error).cause ?? error)}.`, { cause: error });
    }
    if (status === undefined ? !response.ok : response.status !== status) {
      throw new Error(`GET ${url} answered ${response.status}, not ${status ?? "2xx"}, with ${shown(body)}.`);
    }
    compareText(`The body of ${url}`, body, expected);
  });
}
