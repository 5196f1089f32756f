import type { McpServer, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Agent } from '../../../shared/agent.js';
import type { Api } from '../../../shared/contract.js';
import type { Fleet } from '../../../shared/fleet.js';
import { withApi } from '../agents/connection.js';
import { watchFleetWith } from '../agents/lookup.js';
import { callersOf } from './reach.js';

interface Call {
  api: Api;
  fleet: Fleet;
  callers: Agent[];
  /** Aborts when the client gives up on the call. */
  signal: AbortSignal;
}

interface Definition<Shape extends z.ZodRawShape> {
  description: string;
  input: Shape;
  effect: keyof typeof ANNOTATIONS;
  run(input: z.output<z.ZodObject<Shape>>, call: Call): Promise<object> | object;
}

export type Tool = (server: McpServer) => void;

const ANNOTATIONS = {
  reads: { readOnlyHint: true, openWorldHint: false },
  acts: { readOnlyHint: false, destructiveHint: false },
} satisfies Record<string, ToolAnnotations>;

export const agentId = z.string().describe("An agent's id, or the start of it");

/** Each call has a connection of its own, so an idle server keeps no host running. */
export function tool<Shape extends z.ZodRawShape>(
  name: string,
  definition: Definition<Shape>,
): Tool {
  const { description, input, effect } = definition;
  const inputSchema: z.ZodObject = z.strictObject(input);
  const config = { description, inputSchema, annotations: ANNOTATIONS[effect] };
  return (server) =>
    void server.registerTool(name, config, (given, { mcpReq: { signal, _meta } }) =>
      withApi(async (api) => {
        const { state: fleet } = await watchFleetWith(
          api,
          typeof given.id === 'string' ? [given.id] : [],
        );
        const call = { api, fleet, callers: callersOf(fleet, _meta), signal };
        const result = await definition.run(given as z.output<z.ZodObject<Shape>>, call);
        const text = JSON.stringify(result);
        return { content: [{ type: 'text' as const, text }], structuredContent: { ...result } };
      }),
    );
}
