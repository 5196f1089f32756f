// An MCP server on stdio, for Codex to call: `add` just answers, and `order` first asks for a form.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const server = new McpServer({ name: 'shop', version: '1.0.0' });
const reply = (text) => ({ content: [{ type: 'text', text }] });
// Codex asks for approval before it calls a tool that may change something.
const annotations = { readOnlyHint: true };

server.registerTool(
  'add',
  { description: 'Adds.', inputSchema: z.object({ a: z.number(), b: z.number() }), annotations },
  ({ a, b }) => reply(`The sum is ${a + b}`),
);

server.registerTool('order', { description: 'Orders shirts.', annotations }, async () => {
  const answer = await server.server.elicitInput({
    message: 'What should be ordered?',
    requestedSchema: {
      type: 'object',
      properties: {
        name: { type: 'string', title: 'Name' },
        count: { type: 'integer', title: 'Count', minimum: 1, maximum: 10 },
        size: { type: 'string', title: 'Size', enum: ['small', 'large'] },
        gift: { type: 'boolean', title: 'Gift wrap' },
      },
      required: ['name'],
    },
  });
  return reply(JSON.stringify(answer));
});

await server.connect(new StdioServerTransport());
