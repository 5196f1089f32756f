// Stands in for `codex app-server` where the real one will not misbehave on demand.
// Usage: node fake-codex.mjs SCENARIO.json app-server. fake-scenario.ts describes the scenario.
import { appendFileSync, closeSync, readFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { log, on = {}, ignores = [] } = JSON.parse(readFileSync(process.argv[2], 'utf8'));

const note = (entry) => appendFileSync(log, `${JSON.stringify(entry)}\n`);

/** Synchronous, so that all of it is out before an exit. */
function write(fd, text) {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(fd, bytes, sent);
}

const send = (message) => write(1, `${JSON.stringify(message)}\n`);

const thread = ({ threadId = 'thread', cwd, model }) => ({
  thread: { id: threadId, cwd },
  cwd,
  model,
  modelProvider: 'openai',
  approvalsReviewer: 'user',
  approvalPolicy: 'never',
  sandbox: { type: 'readOnly', networkAccess: false },
});

const USUAL_RESULTS = {
  'account/read': () => ({
    requiresOpenaiAuth: true,
    account: { type: 'chatgpt', planType: 'pro' },
  }),
  'config/read': () => ({ config: {} }),
  'model/list': () => ({ data: [], nextCursor: null }),
  'thread/start': thread,
  'thread/resume': thread,
  'turn/start': () => ({ turn: { id: 'turn' } }),
};

function perform(action, { id, method, params }) {
  if (action.reply) send({ id, result: { ...USUAL_RESULTS[method]?.(params), ...action.reply } });
  if (action.error) send({ id, error: action.error });
  if (action.send) send(action.send);
  if (action.stdout) write(1, action.stdout);
  if (action.stderr) write(2, action.stderr);
  if (action.closeStdout) closeSync(1);
  if (action.exitOnInput) process.stdin.prependListener('data', () => process.exit(3));
  if (action.exit !== undefined) process.exit(action.exit);
}

function stopOn(cue) {
  note({ cue });
  if (!ignores.includes(cue)) process.exit(0);
}

process.on('SIGTERM', () => stopOn('SIGTERM'));
// Keeps a stubborn fake alive, though not forever if its test dies.
setTimeout(() => process.exit(1), 120_000);
note({ pid: process.pid });

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const message = JSON.parse(line);
    note(message);
    const isRequest = 'id' in message && 'method' in message;
    const actions = on[message.method] ?? (isRequest ? [{ reply: {} }] : []);
    for (const action of actions) perform(action, message);
  })
  .on('close', () => stopOn('stdin'));
