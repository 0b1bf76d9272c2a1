import { InvalidArgumentError } from "commander";

/** A parser for a flag's value. */
export function wholeNumber(min: number, max = 2 ** 31 - 1): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}
