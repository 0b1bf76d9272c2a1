import type { Parts } from "../../lab/session";
import { inWorker } from "./worker";

type Remote<Part> = {
  [Name in keyof Part]: Part[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

/** A part of the worker's session. A callback among the values must be wrapped in comlink's `proxy`. */
export function part<Name extends keyof Parts>(name: Name): Remote<Parts[Name]> {
  const call =
    (method: string) =>
    (...values: unknown[]) =>
      inWorker((session) => session.call(name, method, ...values));
  return new Proxy({} as Remote<Parts[Name]>, { get: (_, method: string) => call(method) });
}
