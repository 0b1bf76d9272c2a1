/** Far more terms than any model keeps, and far fewer than a `Map` can hold. */
const CAPACITY = 1_000_000;

/** By UTF-16 code unit, which is the same in every locale. */
export function alphabetically(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Counts terms. Counts are exact up to `capacity` distinct terms; past that the rarest are forgotten. */
export class TermCounter {
  private readonly counts = new Map<string, number>();
  /** The terms that only one group of texts has so far, with that group's id. */
  private readonly soleGroups = new Map<string, number>();

  constructor(private readonly capacity = CAPACITY) {}

  /** With a `group`, a term is listed only once another group has it too. Copies of a text share a `group`. */
  add(terms: Iterable<string>, group?: number): void {
    const { counts, soleGroups } = this;
    for (const term of terms) {
      const count = this.count(term);
      counts.set(term, count + 1);
      if (group === undefined) continue;
      if (count === 0) soleGroups.set(term, group);
      else if (soleGroups.get(term) !== group) soleGroups.delete(term);
    }
    if (this.counts.size > this.capacity) this.forgetRarest();
  }

  count(term: string): number {
    return this.counts.get(term) ?? 0;
  }

  /**
   * Commonest first. Of equally common terms the first seen are kept, but they are listed alphabetically: in order of
   * first sight, a saved vocabulary's rare words would read like the rows that they came from. A term of one group is
   * listed only if `isPublic` accepts it.
   */
  commonest(limit: number, isPublic?: (term: string) => boolean): string[] {
    return [...this.counts]
      .filter(([term]) => !this.soleGroups.has(term) || isPublic?.(term))
      .sort((a, b) => b[1] - a[1])
      .slice(0, limit)
      .sort((a, b) => b[1] - a[1] || alphabetically(a[0], b[0]))
      .map(([term]) => term);
  }

  private forgetRarest(): void {
    const median = Int32Array.from(this.counts.values()).sort()[this.counts.size >> 1];
    for (const [term, count] of this.counts) {
      if (count > median) continue;
      this.counts.delete(term);
      this.soleGroups.delete(term);
    }
  }
}

export function indexTerms(terms: string[]): Map<string, number> {
  const index = new Map<string, number>();
  for (let i = 0; i < terms.length; i++) index.set(terms[i], i);
  return index;
}
