import { configureGlobal } from 'fast-check';
import { isolatedEnv } from './scratch.js';

configureGlobal({ seed: 1, numRuns: 200 });
Object.assign(process.env, isolatedEnv);
