// Chromium: a web app in an app window, with `near`, scrolling, captured text and an HTTP check.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { App, Cand, Step, captured, checkHttp, click, press, scroll, typeText, type Hook } from "cuestep";

export const TAGS = ["example", "chromium"];

const FLAGS = [
  // Chromium refuses to start as root with its sandbox, and many CI containers run as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  "--no-first-run",
  // No bar about these flags slides in over the page.
  "--test-type",
  "--disable-gpu",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--password-store=basic",
  "--window-size=900,620",
];
export const APP = App({
  command: ["sh", "-c", 'exec chromium --app="$SHOP_URL" "$@"', "sh", ...FLAGS],
  window: "Corner shop",
});

const orders: string[] = [];
const shop = createServer((request, response) => {
  if (request.url === "/") {
    response.setHeader("content-type", "text/html").end(readFileSync(new URL("shop.html", import.meta.url)));
  } else if (request.method === "POST") {
    void text(request).then((product) => response.end(String(4700 + orders.push(product))));
  } else {
    response.end(orders[Number(request.url?.split("/").at(-1)) - 4701] ?? "No such order");
  }
});

export const SETUP: Hook = async () => {
  await new Promise<void>((listening) => shop.listen(0, "127.0.0.1", listening));
  process.env.SHOP_URL = `http://127.0.0.1:${(shop.address() as AddressInfo).port}/`;
};

const ESCAPE = Cand({ id: "escape", does: "Close whatever is in the way", actions: [press("esc")] });

export const STEPS = [
  Step({
    goal: "Buy the kettle.",
    cands: [
      Cand({
        id: "buy",
        does: "Scroll to the kettle, and click its Buy button",
        when: ["Teapot"],
        once: true,
        actions: [scroll("down", { until: "Copper kettle" }), click({ text: "Buy", near: "Copper kettle" })],
      }),
      ESCAPE,
    ],
    done: "An order number is shown.",
    capture: { order: /Order (\d+) placed/ },
    settleMs: 10_000,
    check: checkHttp(({ captured }) => ({
      url: `${process.env.SHOP_URL}orders/${captured.order}`,
      equals: "Copper kettle",
    })),
  }),
  Step({
    goal: "Look the order up.",
    cands: [
      Cand({
        id: "track",
        does: "Type its number",
        once: true,
        actions: [click("Track a number"), typeText(`${captured("order")}\n`)],
      }),
      ESCAPE,
    ],
    done: "The order is found, and is the kettle.",
    cues: [`${captured("order")} is your Copper kettle`],
  }),
];
