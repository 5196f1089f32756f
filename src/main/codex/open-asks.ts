import { randomUUID } from 'node:crypto';
import type { Answer } from '../../shared/ask.js';
import type { FileEdit, Item } from '../../shared/timeline.js';
import { type TranslatedRequest, translateRequest } from './asks.js';
import { CodexError } from './errors.js';
import type { RequestId, ServerRequest } from './protocol.js';
import type { Rpc } from './rpc.js';
import type { SessionEvent } from './session-events.js';

interface OpenAsk extends TranslatedRequest {
  requestId: RequestId;
  threadId: string | undefined;
}

/** The requests of one child that wait for an answer, its sub-agents' included. */
export class OpenAsks {
  readonly #rpc: Rpc;
  readonly #cwd: string;
  readonly #emit: (event: SessionEvent) => void;
  readonly #open = new Map<string, OpenAsk>();
  readonly #pendingEdits = new Map<string, FileEdit[]>();

  constructor(rpc: Rpc, cwd: string, emit: (event: SessionEvent) => void) {
    this.#rpc = rpc;
    this.#cwd = cwd;
    this.#emit = emit;
  }

  /** An edit's diff arrives with its item, ahead of the request to approve it. */
  noteItem(item: Item): void {
    if (item.kind !== 'edit') return;
    if (item.state === 'running') this.#pendingEdits.set(item.id, item.files);
    else this.#pendingEdits.delete(item.id);
  }

  add(request: ServerRequest): void {
    const translated = translateRequest(
      request,
      this.#cwd,
      (id) => this.#pendingEdits.get(id) ?? [],
    );
    if (!translated) {
      this.#rpc.respondUnsupported(request.id);
      return;
    }
    const id = randomUUID();
    const threadId = 'threadId' in request.params ? request.params.threadId : undefined;
    this.#open.set(id, { ...translated, requestId: request.id, threadId });
    this.#emit({ type: 'ask', ask: { id, askedAt: Date.now(), ...translated.content } });
  }

  answer(askId: string, answer: Answer): void {
    const ask = this.#open.get(askId);
    if (!ask) throw new CodexError('refused', 'That request was already answered or has expired.');
    const reply = ask.reply(answer);
    if (!reply) throw new CodexError('refused', 'That answer does not fit the request.');
    this.#rpc.respond(ask.requestId, reply);
    this.expire((open) => open === ask);
  }

  expire(matches: (ask: OpenAsk) => boolean): void {
    for (const [askId, ask] of this.#open) {
      if (!matches(ask)) continue;
      this.#open.delete(askId);
      this.#emit({ type: 'ask-ended', askId });
    }
  }
}
