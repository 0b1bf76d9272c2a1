// Apart from the plan, so that the command line can check its flags before it loads the lab.

export const MAX_REPEATS = 20;
