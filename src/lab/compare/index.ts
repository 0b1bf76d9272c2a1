export { renderTable } from "../../store/table";
export { tableText } from "../../store/table-text";
export { crossDomain, openOtherDomain } from "./cross-domain";
export { KeptRuns } from "./kept-runs";
export { checkPlan, migratePlan, planFromJson, planOfRun, planToJson, replayWarnings } from "./plan";
export { plannedRows } from "./rows";
export { type ComparisonJob, runComparison } from "./run-comparison";
export { comparisonTable, crossDomainTable } from "./tables";
export type * from "./types";
