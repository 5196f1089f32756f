import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Folder, Project } from '../project.js';
import { path } from './fields.js';

export const projects = {
  /** Runs nothing from the folder. `projectId` is set when it is trusted already. */
  inspect: oc.input(z.object({ path })).output(type<Folder & { projectId: string | null }>()),
  trust: oc.input(z.object({ path })).output(type<Project>()),
};
