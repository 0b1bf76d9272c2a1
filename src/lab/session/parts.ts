import type { Workbench } from "./workbench";

/** Each part's code is fetched on first use, so reading a file never waits for the engine to download. */
export const PARTS = {
  explain: () => import("./explain"),
  library: () => import("./library"),
  understand: () => import("./understand"),
  compare: () => import("./compare"),
  training: () => import("./training"),
  encoders: () => import("./encoders"),
  share: () => import("./share"),
  viewer: () => import("./viewer"),
  use: () => import("./use"),
  distil: () => import("./distil"),
} satisfies Record<string, () => Promise<{ default: new (bench: Workbench) => object }>>;

export type Parts = {
  [Name in keyof typeof PARTS]: InstanceType<Awaited<ReturnType<(typeof PARTS)[Name]>>["default"]>;
};
