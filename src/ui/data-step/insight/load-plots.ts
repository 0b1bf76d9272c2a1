import { lazy } from "react";

// Recharts is a large download, which the lists and tables need not wait for.
export const LengthPlot = lazy(async () => ({ default: (await import("./plots")).LengthPlot }));
export const RankPlot = lazy(async () => ({ default: (await import("./plots")).RankPlot }));
