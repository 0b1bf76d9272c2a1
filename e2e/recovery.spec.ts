import { expect, type Page } from "@playwright/test";
import {
  alert,
  button,
  dropFiles,
  fact,
  labWorker,
  panel,
  reviews,
  setUp,
  startTraining,
  test,
  trained,
} from "./testing/lab-test";
import { expectSaved } from "./testing/storage";

const TINY = { "Word vectors": "random", "Vector width": 4, "Recurrent units": 2, "Dense units": 4, "Batch size": 64 };
const ENDLESS = { ...TINY, "Most epochs": 300, Patience: 1000 };
const ON_CPU = { "Back end": "CPU" };

/** Runs a function in the lab's worker, to make the browser there fail as a real one can. */
function inWorker(page: Page, work: () => unknown) {
  return labWorker(page).evaluate(work);
}

async function open(page: Page, site: string, csv = reviews(120, { up: "lovely", down: "awful" })) {
  await page.goto(site);
  await dropFiles(page, { "few.csv": csv });
  await expect(page.getByRole("heading", { name: "few.csv" })).toBeVisible();
}

const pastEpoch = (page: Page, epoch: number) =>
  expect.poll(() => fact(page, "Epoch"), { timeout: 90_000 }).toBeGreaterThan(epoch);

/** Keeps the newest WebGPU device and WebGL context within reach. */
function watchGpus() {
  for (const [kind, method] of [
    [GPUAdapter, "requestDevice"],
    [OffscreenCanvas, "getContext"],
  ]) {
    const original = kind.prototype[method];
    kind.prototype[method] = function (...values) {
      globalThis.gpu = original.apply(this, values);
      return globalThis.gpu;
    };
  }
}

const GPU_FAULTS = [
  ["a lost WebGPU device", "WebGPU", "stopped responding", async () => (await globalThis.gpu).destroy()],
  [
    "a graphics card out of memory",
    "WebGPU",
    "ran out of memory",
    async () => {
      (await globalThis.gpu).popErrorScope = async () => new GPUOutOfMemoryError("No room.");
    },
  ],
  [
    "a lost WebGL context",
    "WebGL",
    "took the graphics card",
    () => globalThis.gpu.getExtension("WEBGL_lose_context").loseContext(),
  ],
] as const;

for (const [fault, backend, cause, strike] of GPU_FAULTS) {
  test(`after ${fault}, the run goes on from its last epoch on the CPU`, async ({ page, site }) => {
    await open(page, site);
    await setUp(page, "rnn", { "Back end": backend, ...ENDLESS });
    await inWorker(page, watchGpus);
    await startTraining(page);
    await pastEpoch(page, 1.2);
    await expect(page.locator(".backend b")).toHaveText(backend);
    await inWorker(page, strike);

    await expect(page.locator(".backend b")).toHaveText("CPU");
    await trained(page);
    await expect(panel(page, "Trained")).toContainText(
      new RegExp(`${cause}.*went on on the CPU from the end of epoch`),
    );
    await expect(panel(page, "Trained")).toContainText("It ran all its epochs");
    expect(await fact(page, "Test macro-F1")).toBeGreaterThan(0.9);
  });
}

test("running out of memory gives the cure, and the next run works", async ({ page, site }) => {
  const long = (row: number) =>
    Array.from({ length: 512 }, (_, i) => `w${(i * (row + 1) + row * row) % 3001}`).join(" ");
  const rows = Array.from({ length: 800 }, (_, row) => `${long(row)},${row % 2 ? "up" : "down"}`);
  await open(page, site, `text,label\n${rows.join("\n")}`);

  // One batch's gates take over 4 GiB, which is all that WebAssembly can address.
  await setUp(page, "bilstm", { ...ON_CPU, ...TINY, "Recurrent units": 512, "Batch size": 1024, "Tokens read": 512 });
  await startTraining(page);
  await expect(alert(page)).toContainText("does not fit in memory: use a smaller batch");

  await setUp(page, "rnn", { ...TINY, "Vector width": 300, "Tokens read": 4, "Most epochs": 1 });
  await inWorker(page, () => {
    const original = Float32Array;
    globalThis.Float32Array = new Proxy(original, {
      construct(_, values) {
        if (!(values[0] > 500_000)) return new original(...values);
        globalThis.Float32Array = original;
        return new original(2 ** 45);
      },
    });
  });
  await startTraining(page);
  await expect(alert(page)).toContainText("not enough memory for this run: choose a smaller model");

  await startTraining(page);
  await trained(page);
  await expect(alert(page)).toHaveCount(0);
});

test("a run whose model file does not fit in memory stays in the library", async ({ page, site }) => {
  await open(page, site);
  await setUp(page, "rnn", { ...ON_CPU, ...ENDLESS, "Most epochs": 1000, "Batch size": 1 });
  await inWorker(page, () => {
    const original = File;
    globalThis.File = new Proxy(original, {
      construct() {
        globalThis.File = original;
        return new Uint8Array(2 ** 45);
      },
    });
  });
  await startTraining(page);
  await pastEpoch(page, 2);
  await button(page, "Stop").first().click();
  await expect(alert(page)).toContainText(/not enough memory.*The run stays in the library/);

  await button(page, "Library").click();
  await expect(panel(page, "Runs")).toContainText("saved after epoch");
  await button(page, "Resume RNN").click();
  await pastEpoch(page, 2);
  await button(page, "Stop").first().click();
  await trained(page);
});

test("a loss that turns NaN keeps the best earlier weights, or says that there are none", async ({ page, site }) => {
  await open(page, site);
  await setUp(page, "rnn", { ...ON_CPU, ...ENDLESS, "Most epochs": 1000, "Learning rate": 0.05, "Batch size": 1 });
  // While `ruined` is set, the weight of a step's one row is NaN, and so are its loss and gradients.
  await inWorker(page, () => {
    const { set } = Float32Array.prototype;
    globalThis.ruined = true;
    Float32Array.prototype.set = function (...values) {
      set.apply(this, values);
      const isClassWeight = this.buffer instanceof SharedArrayBuffer && this.length === 1;
      if (globalThis.ruined && isClassWeight) this.fill(Number.NaN);
    };
  });
  await startTraining(page);
  await expect(alert(page)).toContainText("train with a lower learning rate");

  await inWorker(page, () => {
    globalThis.ruined = false;
  });
  await startTraining(page);
  await pastEpoch(page, 5);
  await inWorker(page, () => {
    globalThis.ruined = true;
  });
  await trained(page);
  await expect(panel(page, "Trained")).toContainText("kept the best weights, from epoch");
  await expect(page.getByRole("main")).not.toContainText("NaN");
  expect(await fact(page, "Test macro-F1")).toBeGreaterThan(0.9);

  await expectSaved(page, "data", "model");
  await page.reload();
  await expect(panel(page, "Trained")).toContainText("kept the best weights, from epoch");
});

test("Stop works in a tab whose frames and timers never fire", async ({ page, site }) => {
  await open(page, site);
  await setUp(page, "rnn", { ...ON_CPU, ...ENDLESS, "Most epochs": 1000, "Batch size": 1 });
  await inWorker(page, () => {
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) globalThis[name] = () => 0;
  });
  await startTraining(page);
  await pastEpoch(page, 1);
  await button(page, "Stop").click();
  await expect(panel(page, "Trained")).toContainText("You stopped it");
});

/** Makes each helper thread die inside the 30th kernel that it joins, and the wait for it a hundred times shorter. */
function doomHelpers() {
  const moduleOf = (code: string) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const doom = moduleOf(`const { compareExchange, wait } = Atomics;
    let joined = 0;
    Atomics.compareExchange = (...values) => {
      const found = compareExchange(...values);
      if (found === values[2] && ++joined === 30) wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      return found;
    };`);
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(moduleOf(`import "${doom}"; import "${url}";`), options);
    }
  };
  const { wait } = Atomics;
  Atomics.wait = (array, place, value, ms) => wait(array, place, value, ms / 100);
}

test("when a helper thread dies in mid-kernel, one thread finishes the run", async ({ page, site }) => {
  await open(page, site);
  test.skip(await page.evaluate(() => navigator.hardwareConcurrency < 2), "There is one core, and so no helper.");
  await setUp(page, "rnn", { ...ON_CPU, ...ENDLESS });
  await inWorker(page, doomHelpers);
  await startTraining(page);
  await trained(page);
  await expect(panel(page, "Trained")).toContainText(/A helper thread stopped working.*on one thread/);
  await expect(panel(page, "Trained")).toContainText("It ran all its epochs");
  expect(await fact(page, "Test macro-F1")).toBeGreaterThan(0.9);
});

test("when starting a helper thread never returns, a new worker trains the model", async ({ page, site }) => {
  await open(page, site);
  test.skip(await page.evaluate(() => navigator.hardwareConcurrency < 2), "There is one core, and so no helper.");
  await setUp(page, "rnn", { ...ON_CPU, ...TINY, "Most epochs": 1 });
  await inWorker(page, () => {
    globalThis.Worker = class {
      constructor() {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      }
    };
  });
  await startTraining(page);
  await expect(page.getByText("stopped unexpectedly")).toBeVisible();
  await trained(page);
});
