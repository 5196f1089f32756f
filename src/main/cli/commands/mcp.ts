import type { Command } from 'commander';
import { examples } from '../arguments.js';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('let an MCP client on stdio drive agents in trusted projects')
    .addHelpText('after', examples('codex mcp add weft -- weft mcp'))
    .action(async () => {
      const { serveMcp } = await import('../mcp/server.js');
      serveMcp();
    });
}
