import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { commandsSchema, type Folder, type Project, projectSettingsSchema } from '../project.js';
import type { CommandsView, PackageCache, StartingChoices } from '../setup.js';
import { id, path } from './fields.js';

const project = z.object({ id });

export const projects = {
  /** Runs nothing from the folder. `projectId` is set when it is trusted already. */
  inspect: oc.input(z.object({ path })).output(type<Folder & { projectId: string | null }>()),
  trust: oc.input(z.object({ path })).output(type<Project>()),
  /** Asks git again about each project's folder. What has changed arrives through `fleet.watch`. */
  refresh: oc,
  /** Refused while the project has open agents. Changes no file. */
  forget: oc.input(project),
  commands: oc.input(project).output(type<CommandsView>()),
  /**
   * Confirms `weft.json`, unless it differs from `commands`. Where there is no such file,
   * `commands` become the project's own.
   */
  confirm: oc.input(project.extend({ commands: commandsSchema.optional() })),
  configure: oc.input(project.extend(projectSettingsSchema.partial().shape)),
  /** Where the project's tools keep their downloads on the host's computer. */
  packageCaches: oc.input(project).output(type<PackageCache[]>()),
  startingChoices: oc.input(project).output(type<StartingChoices>()),
};
