import { otherData, showError, useLab } from "./store";
import { type Connection, connect, type RemoteSession } from "./worker-connection";

let current: Promise<Connection> | undefined;

const lossListeners: (() => void)[] = [];

/** For state that only the worker held. Calls that were under way reject after `listener` has run. */
export function onWorkerLost(listener: () => void): void {
  lossListeners.push(listener);
}

/** Runs work in the lab's worker, which starts on first use. */
export async function inWorker<Result>(work: (session: RemoteSession) => Promise<Result>): Promise<Result> {
  current ??= start();
  return (await current)(work);
}

/** A worker that replaces a lost one is first given the data and the model that are on screen. */
async function start(): Promise<Connection> {
  const connection = connect((error) => {
    current = undefined;
    showError(error);
    for (const listener of lossListeners) listener();
  });
  const { data, model } = useLab.getState();
  if (data) await connection((session) => session.openData(data.files, data.options, false)).catch(showError);
  if (model) {
    const { file, tested, trainedOn } = model;
    const view = await connection((session) =>
      trainedOn ? session.openModel(file, tested, otherData(trainedOn)) : session.openModel(file),
    ).catch(showError);
    if (trainedOn && view && !view.tested) useLab.setState({ model: { ...model, trainedOn: null } });
  }
  return connection;
}
