import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { carryOut } from "../../src/author/agent/loop.js";
import { mappedBack, shownSize } from "../../src/author/agent/screenshots.js";
import { Halt } from "../../src/base/halt.js";
import { click } from "../../src/index.js";
import {
  anthropicServer,
  blocksIn,
  clickOn,
  computer,
  done,
  failure,
  imagesIn,
  key,
  type,
} from "../support/anthropic-server.js";
import { agentAt, drawnApp } from "../support/drawn-app.js";

async function ask(replies, { app = drawnApp(["Ready"]), task = {}, ...options } = {}) {
  const server = await anthropicServer(...replies);
  const agent = agentAt(server, { mask: app.mask, ...options });
  const trail = await app.begin();
  const whole = {
    request: { sentence: "Do it" },
    secrets: [],
    onlyLooks: false,
    accept: async (proof) => proof,
    ...task,
  };
  const result = await carryOut(whole, trail, agent).catch((error) => error);
  const errors = blocksIn(server.requests.at(-1).body).filter((block) => block.is_error);
  return {
    result,
    ...server,
    ...agent,
    trail,
    inputs: app.inputs,
    errors: errors.map(({ content }) => content[0].text),
  };
}

test("a click on the scaled screenshot lands on the real screen, by its text, and is logged with its cost", async () => {
  const lines = [...Array(24).fill(""), "Cancel", "Submit"];
  const app = drawnApp(lines, { Submit: ["Sent"] }, { size: { width: 1920, height: 1200 } });
  const { result, requests, trail, inputs, events, model } = await ask([clickOn("Submit"), done(["Sent"])], { app });

  expect(result).toEqual({ shows: ["Sent"], lacks: [] });
  expect(await sharp(Buffer.from(imagesIn(requests[0].body)[0].source.data, "base64")).metadata()).toMatchObject({
    width: 1356,
    height: 847,
  });
  expect(inputs).toEqual(["Submit"]);
  expect(trail.beats[0].actions).toEqual([click("Submit")]);
  expect(requests[0].body.tools[0].type).toBe("computer_toolset_20260801");
  const usage = { calls: 1, input_tokens: 1000, output_tokens: 50 };
  expect(events.find(({ event }) => event === "action")).toMatchObject({
    turn: 1,
    tool: "left_click",
    actions: [click("Submit")],
    usage,
  });
  expect(model.usage).toEqual({ calls: 2, input_tokens: 2000, output_tokens: 100 });
});

test("any point of a screenshot maps back to the pixels that it shows", () => {
  const side = fc.integer({ min: 100, max: 8192 });
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const property = fc.property(side, side, share, (width, height, along) => {
    const shown = shownSize({ width, height });
    const x = Math.floor(along * (width - 1));
    const y = Math.floor(along * (height - 1));
    const back = mappedBack([Math.floor((x * shown.width) / width), Math.floor((y * shown.height) / height)], {
      width,
      height,
    });
    expect(shown.width * shown.height).toBeLessThanOrEqual(1_150_000);
    expect(Math.abs(back.x - x)).toBeLessThanOrEqual(width / shown.width);
    expect(Math.abs(back.y - y)).toBeLessThanOrEqual(height / shown.height);
  });
  fc.assert(property, { seed: 8 });
});

test("old images are pruned, in a way that the API takes", async () => {
  const keys = Array.from({ length: 12 }, (_, at) => key(`F${at + 1}`));
  const { result, requests } = await ask([...keys, done()]);

  expect(result).toEqual({ shows: [], lacks: [] });
  expect(requests.map(({ body }) => imagesIn(body).length)).toEqual([1, 2, 3, 4, 5, 2, 3, 4, 5, 2, 3, 4, 5]);
});

test.each([
  ["repeats an action", [key("F5")], 4],
  ["goes in a circle", [key("F1"), key("F2"), key("F1"), key("F2"), key("F1"), key("F2"), key("F1")], 7],
  ["only talks", ["Let me think."], 4],
  ["only waits", [computer("wait", { duration: 0 })], 10],
])("a model that %s is warned, and then stopped", async (_, replies, calls) => {
  const { result, requests } = await ask(replies);

  expect(result).toMatchObject({ reason: "stuck" });
  expect(requests).toHaveLength(calls);
  expect(requests.at(-1).raw).toContain("You have done this before");
});

test("the limits on turns, tokens and time", async () => {
  const busy = [key("F1"), key("F2"), key("F3"), key("F4")];
  expect(await ask(busy, { maxTurns: 3 })).toMatchObject({ result: { reason: "turns" }, requests: { length: 3 } });
  expect(await ask(busy, { maxTokens: 2000 })).toMatchObject({ result: { reason: "tokens" }, requests: { length: 2 } });

  const overdue = new AbortController();
  const hangs = () => new Promise(() => overdue.abort(new Halt("timeout", "Too long.")));
  expect((await ask([hangs], { signal: overdue.signal })).result).toMatchObject({ reason: "timeout" });
});

test("a 429 is waited out, and one that lasts ends it", async () => {
  const busy = failure(429, "rate limited", { "retry-after-ms": "1" });
  const { result, events } = await ask([busy, failure(529, "overloaded", busy.headers), done()]);

  expect(result).toEqual({ shows: [], lacks: [] });
  expect(events.filter(({ event }) => event === "retry").map(({ status }) => status)).toEqual([429, 529]);
  expect((await ask([busy])).result.message).toBe("The Anthropic API answered HTTP 429: rate limited, after 8 tries.");
});

test.each([
  [{ apiKey: "sk-ant-wrong" }, done(), "refused the key in ANTHROPIC_API_KEY (HTTP 401: invalid key)"],
  [{}, failure(404, "model: test-model"), "Name another with --model"],
  [{}, { raw: "{}" }, "not a message of the Anthropic API"],
  [{}, { name: "give_up", input: { reason: "Which mug?" } }, "The model gave up: Which mug?"],
])("what cannot be mended ends it at once, with the cause: %#", async (options, reply, cause) => {
  const { result, requests } = await ask([reply], options);

  expect(result.message).toContain(cause);
  expect(requests).toHaveLength(1);
});

test("a bad call is answered with its fault, and the rest of its turn is not carried out", async () => {
  const bad = [
    [key("ctrl+nope"), key("F5")],
    computer("left_click", { coordinate: [5000, 1] }),
    computer("left_click", { coordinate: [5, 5], text: "shift" }),
    computer("hold_key", { text: "a", duration: 1 }),
  ];
  const { errors, inputs } = await ask([...bad, done()]);

  const causes = ["is not a key", "Not executed", "outside the 640x300 screenshot", "cannot be held", "no tool"];
  expect(errors).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  expect(inputs).toEqual([]);
});

test("a secret is typed by its name, and its value reaches neither the model nor the log", async () => {
  const secrets = { pin: "walnut-4471", other: "chestnut-9902" };
  const app = drawnApp(["Ready"], { [secrets.pin]: ["You typed", secrets.pin] }, { secrets });
  const { requests, events, inputs, errors } = await ask([type("$other"), type("$pin"), done()], {
    app,
    task: { secrets: ["pin"] },
  });

  expect(inputs).toEqual([secrets.pin]);
  expect(errors).toEqual([expect.stringContaining("names no secret $other")]);
  expect(requests.at(-1).raw).toContain("[secret]");
  expect(JSON.stringify([requests.at(-1).raw, events])).not.toContain("walnut");
  const shot = sharp(Buffer.from(imagesIn(requests.at(-1).body).at(-1).source.data, "base64"));
  expect(Math.max(...(await shot.extract({ left: 40, top: 78, width: 100, height: 12 }).raw().toBuffer()))).toBe(0);
});
