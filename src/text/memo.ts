/** A copy of a substring. Engines keep the whole text that a substring was cut from for as long as it lives. */
export function detach(substring: string): string {
  return ` ${substring}`.slice(1);
}

/** Remembers the answers for up to `capacity` strings and then starts afresh, so that memory stays flat. */
export function memoize<Value extends object>(
  capacity: number,
  compute: (key: string) => Value,
): (key: string) => Value {
  const answers = new Map<string, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) {
      if (answers.size === capacity) answers.clear();
      const kept = detach(key);
      answer = compute(kept);
      answers.set(kept, answer);
    }
    return answer;
  };
}
