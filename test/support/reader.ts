import { afterAll } from "vitest";
import { createReader } from "../../src/screen/reader.js";

export const reader = createReader();
afterAll(() => reader.close());
