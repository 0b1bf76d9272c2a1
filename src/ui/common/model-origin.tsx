import type { ReactNode } from "react";
import { isSameData, type PageModel, useLab } from "../state/store";

/** Says which model this is, and warns when the data on screen is no longer what it was trained on. */
export function ModelOrigin({ model }: { model: PageModel }): ReactNode {
  const outdated = useLab(({ data }) => model.trainedOn !== null && !isSameData(model.trainedOn, data));
  return (
    <>
      {model.name}, from <bdi>{model.source}</bdi>.
      {outdated && <b> The data has changed since: train again to use it.</b>}
    </>
  );
}
