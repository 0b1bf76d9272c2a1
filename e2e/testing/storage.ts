import { expect, type Page } from "@playwright/test";
import { labWorker } from "./lab-test";

/** Runs on one of the lab's object stores, as another program with the browser's IndexedDB could. */
export function inStore(page: Page, name: string, method: string, ...values: unknown[]) {
  return page.evaluate(
    async ({ name, method, values }) => {
      const answer = (request) =>
        new Promise<never>((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database: IDBDatabase = await answer(indexedDB.open("sentiment-lab"));
      const result = await answer(
        database
          .transaction(name, "readwrite")
          .objectStore(name)
          [method](...values),
      );
      database.close();
      return result;
    },
    { name, method, values },
  );
}

export const savedItems = (page: Page) => inStore(page, "items", "getAll");

export function expectSaved(page: Page, ...kinds: string[]) {
  return expect.poll(async () => (await savedItems(page)).map(({ kind }) => kind).sort()).toEqual(kinds.sort());
}

export async function endWorker(page: Page) {
  const worker = labWorker(page);
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => void setTimeout(() => self.close()))]);
}

/** Whether closing the tab now would be met with a warning. */
export function warnsOnClose(page: Page) {
  return page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
}
