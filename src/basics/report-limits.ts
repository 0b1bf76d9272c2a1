export const MAX_PERIODS = 400;
export const MAX_EVENTS = 20;
export const MAX_GROUPS = 20;
export const MAX_KEYWORDS = 10;
export const MAX_SPIKES = 20;
