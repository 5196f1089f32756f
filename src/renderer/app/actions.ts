import * as composer from '../composer/actions.js';
import * as conversation from '../conversation/actions.js';
import * as history from '../history/actions.js';
import * as projects from '../projects/actions.js';
import * as removal from '../removal/actions.js';
import * as review from '../review/actions.js';
import * as run from '../run/actions.js';
import * as tile from '../tile/actions.js';
import type { AgentAction, FleetAction } from './action.js';
import { fleetActions, goActions } from './commands.js';

const FEATURES = [review, run, conversation, composer, history, projects, removal];

/** By the part of a tile's menu that they are in. */
export const AGENT_ACTIONS: Record<string, AgentAction[]> = {
  Changes: review.agentActions,
  Workspace: [...run.agentActions, ...projects.agentActions],
  Conversation: [...conversation.agentActions, ...composer.agentActions, ...history.agentActions],
  Tile: tile.arranging,
  End: [...tile.ending, ...removal.agentActions],
};

export const FLEET_ACTIONS: Record<string, FleetAction[]> = {
  Fleet: [...fleetActions, ...FEATURES.flatMap((feature) => feature.fleetActions)],
  Go: goActions,
};
