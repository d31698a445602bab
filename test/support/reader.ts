import { afterAll } from "vitest";
import { createReader } from "../../src/evidence/ocr/reader.js";

export const reader = createReader();
afterAll(() => reader.close());
