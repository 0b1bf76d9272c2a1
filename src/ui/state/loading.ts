import { showError, useLab } from "./store";

let queue = Promise.resolve();

/** Loads go one at a time, so the page and the worker always end up holding the same thing. */
export function load(label: string, task: () => Promise<unknown>): Promise<void> {
  queue = queue.then(async () => {
    useLab.setState({ loading: { label, share: null }, notice: null });
    await task().catch(showError);
    useLab.setState({ loading: null });
  });
  return queue;
}

export function loadsFinished(): Promise<void> {
  return queue;
}

export function reportLoading(change: { share?: number; cancel?: () => void }): void {
  useLab.setState(({ loading }) => ({ loading: loading && { ...loading, ...change } }));
}
