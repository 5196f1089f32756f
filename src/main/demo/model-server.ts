import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { ModelReply } from './model-reply.js';
import type { Script } from './script.js';

interface InputEntry {
  type?: string;
  role?: string;
  content?: { text?: string }[];
  output?: string | { text?: string }[];
}

interface ModelRequest {
  model: string;
  input: InputEntry[];
}

export interface ModelServer {
  url: string;
  close(): Promise<void>;
}

const ACCOUNT_CHECK = {
  accounts: [
    {
      id: 'test',
      workspace_backend_origin: 'https://127.0.0.1',
      account_routing_override: 'NO_CONSTRAINT',
    },
  ],
};

/** One red pixel, as base64. */
export const GENERATED_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const FIXED_REPLIES: Record<string, object> = {
  '/backend-api/wham/accounts/check': ACCOUNT_CHECK,
  '/v1/images/generations': { created: 1, data: [{ b64_json: GENERATED_PNG }] },
  '/v1/alpha/search': {
    output: 'One result.',
    encrypted_output: 'scripted',
    results: [{ type: 'text_result', title: 'A scripted result', url: 'https://example.invalid/' }],
  },
};

/** Codex sends its own context as user messages too, wrapped in a tag or under this heading. */
const INJECTED_CONTEXT = /^(<[a-z_]+>[^]*<\/[a-z_]+>\s*$|# AGENTS\.md)/;

const joinText = (parts: { text?: string }[] = []) => parts.map((part) => part.text ?? '').join('');

const promptsOf = (input: InputEntry[]) =>
  input
    .filter((entry) => entry.role === 'user')
    .map((entry) => joinText(entry.content))
    .filter((text) => !INJECTED_CONTEXT.test(text));

function toolOutputOf(input: InputEntry[]): string | undefined {
  // A sub-agent's report can come between a tool's output and the next request.
  const output = input.findLast(
    ({ role, type }) => role !== 'developer' && type !== 'agent_message',
  )?.output;
  return Array.isArray(output) ? joinText(output) : output;
}

/**
 * Stands in for OpenAI on loopback, so that the real Codex runs with no account or network.
 * `otherRoutes` answers any path that has no reply of its own with JSON.
 */
export async function startModelServer(
  script: Script,
  otherRoutes: (path: string) => object | undefined = () => undefined,
): Promise<ModelServer> {
  const turns = new Map<string, { steps: ReturnType<Script>; hungUp: AbortController }>();

  async function reply(request: IncomingMessage, response: ServerResponse) {
    const { model, input } = (await json(request)) as ModelRequest;
    const threadId = String(request.headers['thread-id']);
    const writer = new ModelReply(response, Math.ceil(JSON.stringify(input).length / 4));
    if (input.at(-1)?.type === 'compaction_trigger') return writer.compact();
    const output = toolOutputOf(input);
    let turn = turns.get(threadId);
    if (!turn || output === undefined) {
      const prompts = promptsOf(input);
      const hungUp = new AbortController();
      const prompt = prompts.at(-1) ?? '';
      const isDelegated = 'x-openai-subagent' in request.headers;
      const { signal } = hungUp;
      turn = { hungUp, steps: script({ threadId, model, prompt, prompts, isDelegated, signal }) };
      turns.set(threadId, turn);
    }
    const { steps, hungUp } = turn;
    response.once('close', () => response.writableEnded || hungUp.abort());

    for (let step = await steps.next(output ?? ''); !step.done; step = await steps.next('')) {
      if (!(await writer.play(step.value)) || response.destroyed) return;
    }
    turns.delete(threadId);
    writer.complete();
  }

  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '', 'http://scripted').pathname;
    if (path === '/v1/responses') {
      reply(request, response).catch(() => response.destroy());
      return;
    }
    const body = FIXED_REPLIES[path] ?? otherRoutes(path);
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(body ?? {}));
  });
  // Codex tries a WebSocket first and takes this status as the cue to use plain HTTP.
  server.on('upgrade', (_request, socket) => {
    socket.on('error', () => socket.destroy());
    socket.end('HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
