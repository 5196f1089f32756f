import type { ClientRequest, InitializeResponse } from './generated/index.js';
import type * as v2 from './generated/v2/index.js';

export type { RequestId, ServerNotification, ServerRequest } from './generated/index.js';
export type { v2 };

/** The requests Weft makes. The generated types don't pair a method with its result. */
export interface Results {
  initialize: InitializeResponse;
  'account/read': v2.GetAccountResponse;
  'account/login/start': v2.LoginAccountResponse;
  'account/rateLimits/read': v2.GetAccountRateLimitsResponse;
  'command/exec': v2.CommandExecResponse;
  'config/read': v2.ConfigReadResponse;
  'model/list': v2.ModelListResponse;
  'thread/start': v2.ThreadStartResponse;
  'thread/resume': v2.ThreadResumeResponse;
  'thread/fork': v2.ThreadForkResponse;
  'thread/read': v2.ThreadReadResponse;
  'thread/turns/list': v2.ThreadTurnsListResponse;
  'thread/backgroundTerminals/list': v2.ThreadBackgroundTerminalsListResponse;
  'thread/backgroundTerminals/clean': v2.ThreadBackgroundTerminalsCleanResponse;
  'turn/start': v2.TurnStartResponse;
  'turn/interrupt': v2.TurnInterruptResponse;
  'windowsSandbox/readiness': v2.WindowsSandboxReadinessResponse;
  'windowsSandbox/setupStart': v2.WindowsSandboxSetupStartResponse;
}

export type Method = keyof Results;
export type Params<M extends Method> = Extract<ClientRequest, { method: M }>['params'];
