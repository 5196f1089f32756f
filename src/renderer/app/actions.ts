import * as composer from '../composer/actions.js';
import * as conversation from '../conversation/actions.js';
import * as history from '../history/actions.js';
import * as projects from '../projects/actions.js';
import * as removal from '../removal/actions.js';
import * as review from '../review/actions.js';
import * as run from '../run/actions.js';

const FEATURES = [review, run, conversation, composer, history, projects, removal];

export const AGENT_ACTIONS = FEATURES.flatMap((feature) => feature.agentActions);

export const FLEET_ACTIONS = FEATURES.flatMap((feature) => feature.fleetActions);
