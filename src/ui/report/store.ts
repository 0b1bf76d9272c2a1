import { create } from "zustand";
import type { TrendReport } from "../../lab/report/types";

/** The report now on screen, if any. */
export const useReport = create<{ report: TrendReport | null }>(() => ({ report: null }));
