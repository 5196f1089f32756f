import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Step } from './script.js';

const QUOTA_HEADERS = {
  'x-codex-primary-used-percent': '37',
  'x-codex-primary-window-minutes': '300',
  'x-codex-secondary-used-percent': '12',
  'x-codex-secondary-window-minutes': '10080',
};

/** Writes one reply of the Responses API as server-sent events. */
export class ModelReply {
  readonly #id = `resp_${randomUUID()}`;
  readonly #response: ServerResponse;
  readonly #inputTokens: number;

  constructor(response: ServerResponse, inputTokens: number) {
    this.#response = response;
    this.#inputTokens = inputTokens;
  }

  /** Returns whether the reply can take another step. */
  async play(step: Step): Promise<boolean> {
    switch (step.kind) {
      case 'say':
        await this.#say(step.deltas);
        return true;
      case 'think':
        await this.#think(step.deltas);
        return true;
      case 'tool':
        this.#send('response.output_item.done', { item: { ...step.item, call_id: randomUUID() } });
        this.complete();
        return false;
      case 'refuse':
        this.#response.writeHead(step.status, {
          'content-type': 'application/json',
          ...step.headers,
        });
        this.#response.end(JSON.stringify({ error: step.error }));
        return false;
      case 'hang-up':
        this.#response.destroy();
        return false;
    }
  }

  /** Answers a request to compact the thread. */
  compact(): void {
    const item = { type: 'compaction', encrypted_content: 'scripted' };
    this.#send('response.output_item.done', { item });
    this.complete();
  }

  complete(): void {
    const tokens = this.#inputTokens;
    const usage = { input_tokens: tokens, output_tokens: 50, total_tokens: tokens + 50 };
    this.#send('response.completed', { response: { id: this.#id, usage } });
    this.#response.end();
  }

  async #say(deltas: Iterable<string> | AsyncIterable<string>) {
    const item = { type: 'message', role: 'assistant', id: `msg_${randomUUID()}`, content: [] };
    const text = await this.#stream(item, 'response.output_text.delta', deltas);
    const content = [{ type: 'output_text', text }];
    this.#send('response.output_item.done', { item: { ...item, content } });
  }

  async #think(deltas: Iterable<string> | AsyncIterable<string>) {
    const item = { type: 'reasoning', id: `rs_${randomUUID()}`, summary: [] };
    const text = await this.#stream(item, 'response.reasoning_summary_text.delta', deltas);
    const summary = [{ type: 'summary_text', text }];
    this.#send('response.output_item.done', { item: { ...item, summary } });
  }

  async #stream(item: object, type: string, deltas: Iterable<string> | AsyncIterable<string>) {
    this.#send('response.output_item.added', { item });
    let text = '';
    for await (const delta of deltas) {
      if (this.#response.destroyed) break;
      text += delta;
      this.#send(type, { delta, summary_index: 0 });
    }
    return text;
  }

  #send(type: string, fields: object) {
    if (!this.#response.headersSent) {
      this.#response.writeHead(200, { 'content-type': 'text/event-stream', ...QUOTA_HEADERS });
      this.#send('response.created', { response: { id: this.#id } });
    }
    this.#response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  }
}
