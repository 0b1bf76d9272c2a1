declare module "jstat" {
  const jStat: {
    studentt: Record<"cdf" | "inv", (x: number, degreesOfFreedom: number) => number>;
    normal: { inv(p: number, mean: number, deviation: number): number };
    median(values: number[]): number;
    hypgeom: { cdf(successes: number, population: number, successesInPopulation: number, draws: number): number };
  };
  export default jStat;
}
