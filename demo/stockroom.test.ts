// The demo app under Vitest, through cuestep/api.
import { readFile } from "node:fs/promises";
import { absent, click, fill, press } from "cuestep";
import { launch, type LaunchedApp } from "cuestep/api";
import { expect, onTestFinished, test } from "vitest";

async function signedIn(...flags: string[]): Promise<LaunchedApp> {
  const command = [`${import.meta.dirname}/app.py`, ...flags];
  const app = await launch({ command, window: "Stockroom", secrets: { password: "stockroom" } });
  onTestFinished(() => app.close());
  await app.do(fill("User", "demo"), fill("Password", "$password"), press("enter"));
  await app.expect("Signed in as demo");
  return app;
}

async function addMug(app: LaunchedApp): Promise<void> {
  await app.do(press("ctrl+n"));
  await app.expect("New item");
  await app.do(fill("Name", "Blue mug"), fill("Quantity", "12"), fill("Price", "8.50"), click("Save"));
}

test("a new item is listed and stored", async () => {
  const app = await signedIn();
  await addMug(app);

  await app.expect("Item saved", "Blue mug", "8.50", absent("Error"));
  expect(await readFile(`${app.home}/.local/share/stockroom/items.json`, "utf8")).toContain("Blue mug");
  expect(app.warnings).toEqual([]);
});

test("a wrong price is found out", async () => {
  const app = await signedIn("--bug", "wrong-price");
  await addMug(app);

  await expect(app.expect("Item saved", "8.50")).rejects.toThrow('"8.50" is not on the screen');
});
