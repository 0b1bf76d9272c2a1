/** Recharts is larger than the rest of the page, so it is a download of its own. */
export const loadCharts = (): Promise<typeof import("./curve-chart")> => import("./curve-chart");
