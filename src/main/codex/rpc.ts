import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { CodexError, errorFromReply, faultOf } from './errors.js';
import { lineSplitter } from './lines.js';
import type {
  Method,
  Params,
  RequestId,
  Results,
  ServerNotification,
  ServerRequest,
} from './protocol.js';

interface RpcLimits {
  requestTimeoutMs: number;
  maxMessageLength: number;
}

export interface RpcOptions extends RpcLimits {
  /** Answers every request from Codex in place of any listener. Undefined means "unsupported". */
  autoReply?: (request: ServerRequest) => object | undefined;
}

interface Message {
  id?: RequestId;
  method?: string;
  result?: unknown;
  error?: { code?: unknown; message?: unknown };
}

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
  timer: NodeJS.Timeout;
}

const OVERLOAD_BACKOFF_MS = [100, 400, 1600];
const METHOD_NOT_FOUND = -32601;

const malformed = () => new CodexError('protocol', 'Codex sent a message that Weft cannot read.');

/** Codex drops a message that holds half a surrogate pair, as cut text can, and never answers. */
const wellFormed = (_key: string, value: unknown) =>
  typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;

/** Codex's JSON-RPC over a pair of streams. Once it has failed, it stays failed. */
export class Rpc extends EventEmitter<{
  notification: [ServerNotification];
  request: [ServerRequest];
  failed: [CodexError];
}> {
  readonly #output: Writable;
  readonly #timeoutMs: number;
  readonly #autoReply: RpcOptions['autoReply'];
  readonly #pending = new Map<RequestId, Pending>();
  #lastId = 0;
  #failure: CodexError | undefined;

  constructor(input: Readable, output: Writable, options: RpcOptions) {
    super();
    this.#output = output;
    this.#timeoutMs = options.requestTimeoutMs;
    this.#autoReply = options.autoReply;
    const take = lineSplitter(options.maxMessageLength, (line) => this.#receive(line));
    input.setEncoding('utf8').on('data', (chunk: string) => {
      try {
        if (!this.#failure) take(chunk);
      } catch (error) {
        // Listeners read the message too, so one of the wrong shape also ends up here.
        this.fail(error instanceof CodexError ? error : malformed());
      }
    });
  }

  get failure(): CodexError | undefined {
    return this.#failure;
  }

  /** Retries only an overload, which Codex has not acted on. A timeout may have taken effect. */
  async request<M extends Method>(method: M, params: Params<M>): Promise<Results[M]> {
    for (let attempt = 0; ; attempt++) {
      try {
        return (await this.#requestOnce(method, params)) as Results[M];
      } catch (error) {
        const backoff = OVERLOAD_BACKOFF_MS[attempt];
        if (faultOf(error) !== 'overloaded' || backoff === undefined) throw error;
        await sleep(backoff);
      }
    }
  }

  notify(method: 'initialized'): void {
    this.#send({ method });
  }

  respond(id: RequestId, result: unknown): void {
    this.#send({ id, result });
  }

  respondUnsupported(id: RequestId): void {
    this.#send({ id, error: { code: METHOD_NOT_FOUND, message: 'unsupported' } });
  }

  fail(error: CodexError): void {
    if (this.#failure) return;
    this.#failure = error;
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
    this.emit('failed', error);
  }

  #requestOnce(method: Method, params: unknown): Promise<unknown> {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#take(id)?.reject(
          new CodexError('timeout', `Codex did not answer ${method} in time.`),
        );
      }, this.#timeoutMs);
      this.#pending.set(id, { resolve, reject, timer });
      this.#send({ id, method, params });
    });
  }

  #take(id: RequestId): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    clearTimeout(pending?.timer);
    return pending;
  }

  #send(message: object) {
    if (this.#failure || !this.#output.writable) return;
    this.#output.write(`${JSON.stringify(message, wellFormed)}\n`);
  }

  #receive(line: string) {
    if (this.#failure) return;
    const message = JSON.parse(line) as Message;
    const { id, method, result, error } = message;
    // Codex numbers its own requests from 0, so only `method` tells one from a reply.
    if (typeof method === 'string') {
      if (id === undefined) this.emit('notification', message as ServerNotification);
      else this.#serve(message as ServerRequest);
    } else if (id !== undefined && error) {
      this.#take(id)?.reject(errorFromReply(error.code, String(error.message)));
    } else if (id !== undefined && result !== undefined) {
      this.#take(id)?.resolve(result);
    } else {
      throw malformed();
    }
  }

  /** A request that is left unanswered hangs the turn. */
  #serve(request: ServerRequest) {
    if (!this.#autoReply && this.emit('request', request)) return;
    const reply = this.#autoReply?.(request);
    if (reply) this.respond(request.id, reply);
    else this.respondUnsupported(request.id);
  }
}
