// The mutual information between a text's label and whether it has a term. With n texts, of which t have the term, and
// n_c and t_c in class c, n·I = f(n) - f(t) - f(n - t) + Σ [f(t_c) + f(n_c - t_c) - f(n_c)], where f(x) = x log x.
// A class without the term adds nothing to the sum, so the work does not grow with the number of classes.

function xLogX(x: number): number {
  return x === 0 ? 0 : x * Math.log2(x);
}

/** What a group of `texts`, of which `textsWith` have the term, adds to the sum. */
export function groupTerm(texts: number, textsWith: number): number {
  return xLogX(textsWith) + xLogX(texts - textsWith) - xLogX(texts);
}

/** In bits, from the counts over all texts and the sum of the classes' `groupTerm`s. */
export function mutualInformation(texts: number, textsWith: number, sumOverClasses: number): number {
  return (sumOverClasses - groupTerm(texts, textsWith)) / texts;
}
