import type { Command } from 'commander';
import type { Finding } from '../../../shared/api/doctor.js';
import { messageOf } from '../../../shared/errors.js';
import { dataFolder, readManifest } from '../../client/index.js';
import { withApi } from '../agents/connection.js';
import { examples, type JsonOption } from '../arguments.js';
import { EXIT_CODES } from '../exit.js';
import { painterFor, print, printJson } from '../terminal/output.js';
import { oneLine } from '../terminal/text.js';

async function examine(): Promise<Finding[]> {
  const system = `Node ${process.version}, ${process.platform} ${process.arch}`;
  const ofHost = await withApi((api) => api.doctor.examine()).catch((error: unknown) => [
    { name: 'Host', ok: false, detail: messageOf(error) },
  ]);
  const detail = `${readManifest().version} on ${system}, with its data in ${dataFolder()}`;
  return [{ name: 'Weft', ok: true, detail }, ...ofHost];
}

function printFindings(findings: Finding[]) {
  const paint = painterFor(process.stdout);
  const width = Math.max(...findings.map(({ name }) => name.length));
  for (const { name, ok, detail } of findings) {
    const verdict = ok ? paint('green', 'ok  ') : paint('red', 'FAIL');
    print(`${verdict}  ${name.padEnd(width)}  ${oneLine(detail)}`);
  }
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check Codex, the sign-in, the sandbox and git, and print no secret')
    .option('--json', 'print [{name, ok, detail}]')
    .addHelpText('after', examples('weft doctor'))
    .action(async ({ json }: JsonOption) => {
      const findings = await examine();
      if (json) printJson(findings);
      else printFindings(findings);
      if (!findings.every(({ ok }) => ok)) process.exitCode = EXIT_CODES.failed;
    });
}
