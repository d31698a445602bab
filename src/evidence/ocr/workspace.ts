import { readFileSync } from "node:fs";
import { packaged } from "../../base/paths.js";

/** Some numbers for each cell, by where they start in a workspace's memory. */
export interface Matrix {
  address: number;
  rows: number;
  columns: number;
}

/** The functions of `convolve.wat`. */
type Kernel = Record<"listPositive" | "convolve", (...numbers: number[]) => void>;

/** Node has this global, and only the browser's types tell of it. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer; grow(pages: number): void };
  Instance: new (module: object, imports: object) => { exports: Kernel };
};

const PAGE_BYTES = 65_536;
/** The outputs that `convolve.wat` computes at once. */
const LANES = 16;

/** The memory in which a network runs: its weights, and after them the matrices of one pass. */
export class Workspace {
  readonly #memory = new WebAssembly.Memory({ initial: 1 });
  readonly #kernel: Kernel;
  readonly #weights: Matrix;
  #free = 0;
  #nextWeight = 0;

  /** `model` is the file of its weights, in models/. */
  constructor(model: string) {
    const module = new WebAssembly.Module(readFileSync(packaged("models/convolve.wasm")));
    this.#kernel = new WebAssembly.Instance(module, { host: { memory: this.#memory } }).exports;
    const weights = readFileSync(packaged(`models/${model}`));
    this.#weights = this.matrix(weights.length / 4, 1);
    new Uint8Array(this.#memory.buffer).set(weights);
  }

  /** Forgets all matrices, and goes back to the first layer's weights. */
  reset(): void {
    this.#free = 4 * this.#weights.rows;
    this.#nextWeight = 0;
  }

  /** A matrix of noughts. It may move the memory, so that an array from `floats` or `integers` is no longer valid. */
  matrix(rows: number, columns: number): Matrix {
    const address = this.#free;
    this.#free += 4 * LANES * Math.ceil((rows * columns) / LANES);
    const lacking = this.#free - this.#memory.buffer.byteLength;
    if (lacking > 0) this.#memory.grow(Math.ceil(lacking / PAGE_BYTES));
    new Uint8Array(this.#memory.buffer).fill(0, address, this.#free);
    return { address, rows, columns };
  }

  copyOf(original: Matrix): Matrix {
    const copy = this.matrix(original.rows, original.columns);
    this.floats(copy).set(this.floats(original));
    return copy;
  }

  floats({ address, rows, columns }: Matrix): Float32Array {
    return new Float32Array(this.#memory.buffer, address, rows * columns);
  }

  integers({ address, rows, columns }: Matrix): Int32Array {
    return new Int32Array(this.#memory.buffer, address, rows * columns);
  }

  /** Adds the next layer's result to `output`. Each row of `taps` has the numbers of the input cells for one of it. */
  addLayer(output: Matrix, input: Matrix, taps: Matrix): Matrix {
    // A byte for each input, and one for their count.
    const lists = this.matrix(input.rows, Math.ceil((input.columns + 1) / 4));
    this.#kernel.listPositive(lists.address, input.address, input.columns, input.rows);
    for (let lane = 0; lane < output.columns; lane += LANES) {
      this.#kernel.convolve(
        ...[output.address + 4 * lane, 4 * output.columns],
        ...[input.address, lists.address, input.columns],
        ...[taps.address, taps.columns, taps.rows, this.#nextWeight],
      );
      this.#nextWeight += 4 * LANES * taps.columns * input.columns;
    }
    this.#free = lists.address;
    return output;
  }
}
