import * as attempts from '../attempts/actions.js';
import * as check from '../check/actions.js';
import * as composer from '../composer/actions.js';
import * as conversation from '../conversation/actions.js';
import * as forecast from '../forecast/actions.js';
import * as history from '../history/actions.js';
import * as landing from '../landing/actions.js';
import * as projects from '../projects/actions.js';
import * as pullRequest from '../pull-request/actions.js';
import * as removal from '../removal/actions.js';
import * as review from '../review/actions.js';
import * as run from '../run/actions.js';
import * as tile from '../tile/actions.js';
import type { AgentAction, FleetAction } from './action.js';
import { fleetActions, goActions } from './commands.js';

const TOWARDS_THE_BASE = [review, check, forecast, attempts, landing, pullRequest];
const FEATURES = [...TOWARDS_THE_BASE, run, conversation, composer, history, projects, removal];

/** By the part of a tile's menu that they are in. */
export const AGENT_ACTIONS: Record<string, AgentAction[]> = {
  Changes: TOWARDS_THE_BASE.flatMap((feature) => feature.agentActions),
  Workspace: [...run.agentActions, ...projects.agentActions],
  Conversation: [...conversation.agentActions, ...composer.agentActions, ...history.agentActions],
  Tile: tile.arranging,
  End: [...tile.ending, ...removal.agentActions],
};

export const FLEET_ACTIONS: Record<string, FleetAction[]> = {
  Fleet: [...fleetActions, ...FEATURES.flatMap((feature) => feature.fleetActions)],
  Go: goActions,
};
