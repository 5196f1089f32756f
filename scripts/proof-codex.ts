// The one command that spends real inference, on the account that Codex is signed in to.
import { parseArgs } from 'node:util';
import { describeFailure, runProof } from './proof-steps.js';

function chosenModel(): string | undefined {
  try {
    return parseArgs({ options: { model: { type: 'string' } } }).values.model;
  } catch {
    return undefined;
  }
}

const model = chosenModel();
if (model) {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
  try {
    await runProof(model, console.log, stop.signal);
    console.log('Proof passed.');
  } catch (error) {
    console.error(`Proof failed: ${stop.signal.aborted ? 'Stopped.' : describeFailure(error)}`);
    process.exitCode = 1;
  }
} else {
  console.error('Usage: npm run proof:codex -- --model NAME');
  process.exitCode = 2;
}
