import type { Architecture } from "../architecture";
import { NetworkLearner } from "./learner";
import type { Network, NetworkSettings } from "./network";
import { createNetworkScorer } from "./scorer";

export function defineNetwork<Settings extends NetworkSettings, Name extends string>(
  network: Network<NoInfer<Settings>, Name> & Pick<Architecture<Settings>, "settings">,
): Architecture<Settings> {
  const { id, name, summary, settings, diagram } = network;
  return {
    id,
    name,
    summary,
    settings,
    diagram,
    usesEngine: true,
    createLearner: (job) => NetworkLearner.create(network, job),
    createScorer: async (saved) => {
      const settled = network.input.settle?.(saved.state, saved.settings) ?? saved.settings;
      return createNetworkScorer(network, { ...saved, settings: settled });
    },
  };
}
