import { expect, type Page } from "@playwright/test";
import { labWorker } from "./lab-test";
import { inStore, savedItems } from "./storage";

export const NETWORK = {
  "Back end": "CPU",
  "Most epochs": 12,
  Patience: 1000,
  "Recurrent units": 16,
  "Learning rate": 0.03,
};

/** Training is held at its first report after this many epochs. */
export const HELD_AFTER = 2;

/**
 * Notes the epoch of each report that the worker sends, and holds training still after `holdAfter` epochs. A small run
 * can be over before a test, or even storage, has seen it begin, so the hold is set from inside a report. In a
 * comparison, only `row` is watched.
 */
export function watchTraining(page: Page, { holdAfter = HELD_AFTER, row = 0 } = {}) {
  return labWorker(page).evaluate(
    ({ holdAfter, row }) => {
      const epochs = [];
      Object.assign(self, { epochs });
      // Training breathes through a message channel once its slice of time is up. Storage needs neither.
      function hold(kind) {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 1000;
        Object.assign(self, {
          heldKind: kind,
          MessageChannel: class {
            port1 = {};
            port2 = { postMessage() {} };
          },
        });
      }
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (message, ...rest) {
        const sent = message?.argumentList?.[0]?.value;
        const progress = (sent?.row === row ? sent.event : sent)?.progress;
        if (progress) epochs.push(progress.point.epoch);
        if (progress?.point.epoch > holdAfter) hold(sent.event ? "comparison" : "run");
        postMessage.call(this, message, ...rest);
      };
    },
    { holdAfter, row },
  );
}

export const reportedEpochs = (page: Page) => labWorker(page).evaluate((): number[] => Reflect.get(self, "epochs"));

/** Waits until training is held, and the epochs behind it are in the library. */
export async function expectHeld(page: Page) {
  async function savedEpochs() {
    const heldKind = await labWorker(page).evaluate(() => Reflect.get(self, "heldKind"));
    const job = (await savedItems(page)).find(({ kind }) => kind === heldKind);
    const record = job && (await inStore(page, "contents", "get", [job.id, "savepoint"]));
    return record?.value.value.savepoint.fit?.epochs ?? 0;
  }
  await expect.poll(savedEpochs).toBeGreaterThanOrEqual(HELD_AFTER);
}

export async function startHeldRun(page: Page, name = "Train", { row = 0 } = {}) {
  await watchTraining(page, { row });
  await page.getByRole("main").getByRole("button", { name, exact: true }).click();
  await expectHeld(page);
}
