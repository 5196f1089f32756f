import type {
  ClientRequest,
  FuzzyFileSearchResponse,
  InitializeResponse,
} from './generated/index.js';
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
  'command/exec/terminate': v2.CommandExecTerminateResponse;
  'account/logout': v2.LogoutAccountResponse;
  fuzzyFileSearch: FuzzyFileSearchResponse;
  'skills/list': v2.SkillsListResponse;
  'skills/config/write': v2.SkillsConfigWriteResponse;
  'mcpServerStatus/list': v2.ListMcpServerStatusResponse;
  'mcpServer/oauth/login': v2.McpServerOauthLoginResponse;
  'config/mcpServer/reload': v2.McpServerRefreshResponse;
  'config/value/write': v2.ConfigWriteResponse;
  'thread/list': v2.ThreadListResponse;
  'thread/search': v2.ThreadSearchResponse;
  'thread/searchOccurrences': v2.ThreadSearchOccurrencesResponse;
  'thread/name/set': v2.ThreadSetNameResponse;
  'thread/archive': v2.ThreadArchiveResponse;
  'thread/unarchive': v2.ThreadUnarchiveResponse;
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
  'turn/steer': v2.TurnSteerResponse;
  'review/start': v2.ReviewStartResponse;
  'thread/compact/start': v2.ThreadCompactStartResponse;
  'turn/interrupt': v2.TurnInterruptResponse;
  'windowsSandbox/readiness': v2.WindowsSandboxReadinessResponse;
  'windowsSandbox/setupStart': v2.WindowsSandboxSetupStartResponse;
}

export type Method = keyof Results;
export type Params<M extends Method> = Extract<ClientRequest, { method: M }>['params'];
