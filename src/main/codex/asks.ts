import type { Answer, Approval, AskContent, Choice } from '../../shared/ask.js';
import type { FileEdit } from '../../shared/timeline.js';
import { fieldsOf, valuesOf } from './form-fields.js';
import { pathWithin } from './items.js';
import type { ServerRequest, v2 } from './protocol.js';
import { unwrapShell } from './shell-command.js';

/** A request from Codex in the user's terms, and the way back to Codex's. */
export interface TranslatedRequest {
  content: AskContent;
  /** Undefined for an answer that the ask did not offer. */
  reply(answer: Answer): object | undefined;
}

type Option = Choice & { reply: object };

const DECLINE = { decision: 'decline' };
const DECLINE_ELICITATION = { action: 'decline', content: null, _meta: null };

const allow = (reply: object): Option => ({ id: 'allow', label: 'Allow', grants: null, reply });
const deny = (reply: object): Option => ({ id: 'deny', label: 'Deny', grants: null, reply });

const allowForSession = (what: string, reply: object): Option => ({
  id: 'session',
  label: 'Allow for session',
  grants: `Also allows ${what} until this agent is stopped or goes idle.`,
  reply,
});

function approval(fields: Partial<Approval> & { title: string }, options: Option[]) {
  const choices = options.map(({ id, label, grants }) => ({ id, label, grants }));
  const nothing = { reason: null, command: null, cwd: null, files: [], access: [], link: null };
  return {
    content: { kind: 'approval', ...nothing, ...fields, choices },
    reply: (answer) =>
      options.find(({ id }) => 'choiceId' in answer && id === answer.choiceId)?.reply,
  } satisfies TranslatedRequest;
}

function commandOption(decision: v2.CommandExecutionApprovalDecision): Option[] {
  const reply = { decision };
  if (decision === 'accept') return [allow(reply)];
  if (decision === 'acceptForSession') return [allowForSession('the same command', reply)];
  if (typeof decision === 'string') return [];
  if ('acceptWithExecpolicyAmendment' in decision) {
    const prefix = decision.acceptWithExecpolicyAmendment.execpolicy_amendment.join(' ');
    const grants = `Adds a Codex rule: commands that start with “${prefix}” run outside the sandbox without asking, in every project.`;
    return [{ id: 'always', label: 'Always', grants, reply }];
  }
  if ('applyNetworkPolicyAmendment' in decision) {
    const { host, action } = decision.applyNetworkPolicyAmendment.network_policy_amendment;
    const label = action === 'allow' ? 'Always' : 'Never';
    const grants = `Adds a Codex rule to ${action} connections to ${host}.`;
    return [{ id: `${action}-host`, label, grants, reply }];
  }
  return [];
}

function describePath(path: v2.FileSystemPath): string {
  if (path.type === 'path') return path.path;
  return path.type === 'glob_pattern' ? path.pattern : JSON.stringify(path.value);
}

function describeAccess(profile: v2.AdditionalPermissionProfile | null | undefined): string[] {
  const files = profile?.fileSystem;
  const lines = [
    ...(profile?.network?.enabled ? ['use the network'] : []),
    ...(files?.read ?? []).map((path) => `read ${path}`),
    ...(files?.write ?? []).map((path) => `write ${path}`),
    ...(files?.entries ?? []).map(({ access, path }) => `${access} ${describePath(path)}`),
  ];
  return [...new Set(lines)];
}

function commandTitle(params: v2.CommandExecutionRequestApprovalParams) {
  if (params.networkApprovalContext) return `Connect to ${params.networkApprovalContext.host}?`;
  if (params.kind === 'writeStdin') return 'Type into a running command?';
  return params.additionalPermissions ? 'Run with more access?' : 'Run outside the sandbox?';
}

function commandApproval(params: v2.CommandExecutionRequestApprovalParams, cwd: string) {
  const offered = params.availableDecisions ?? ['accept', 'acceptForSession'];
  const fields = {
    title: commandTitle(params),
    reason: params.reason ?? null,
    command: params.command ? unwrapShell(params.command) : null,
    cwd: (params.cwd && pathWithin(cwd, params.cwd)) || null,
    access: describeAccess(params.additionalPermissions),
  };
  // Codex lists only `cancel`, which also ends the turn. Stop does that; Deny lets it go on.
  return approval(fields, [...offered.flatMap(commandOption), deny(DECLINE)]);
}

function fileApproval(params: v2.FileChangeRequestApprovalParams, files: FileEdit[]) {
  const access = params.grantRoot ? [`write ${params.grantRoot}`] : [];
  return approval({ title: 'Make these edits?', reason: params.reason ?? null, files, access }, [
    allow({ decision: 'accept' }),
    allowForSession('later edits to these files', { decision: 'acceptForSession' }),
    deny(DECLINE),
  ]);
}

function permissionsApproval({ reason, permissions }: v2.PermissionsRequestApprovalParams) {
  const { network, fileSystem } = permissions;
  const granted = { network: network ?? undefined, fileSystem: fileSystem ?? undefined };
  return approval({ title: 'Allow more access?', reason, access: describeAccess(permissions) }, [
    allow({ permissions: granted, scope: 'turn' }),
    allowForSession('this access', { permissions: granted, scope: 'session' }),
    deny({ permissions: {}, scope: 'turn' }),
  ]);
}

const acceptElicitation = (content: object | null) => ({ action: 'accept', content, _meta: null });

function form(title: string, schema: v2.McpElicitationSchema): TranslatedRequest {
  return {
    content: { kind: 'form', title, fields: fieldsOf(schema) },
    reply(answer) {
      if ('replies' in answer) return acceptElicitation(valuesOf(schema, answer.replies));
      return answer.choiceId === 'deny' ? DECLINE_ELICITATION : undefined;
    },
  };
}

/** Codex asks to approve a call to an MCP tool with an empty form, and the arguments beside it. */
function toolArguments(meta: unknown) {
  const input = (meta as { tool_params?: unknown } | null)?.tool_params;
  return input === undefined ? null : JSON.stringify(input, null, 2);
}

function elicitation(params: v2.McpServerElicitationRequestParams) {
  // The server's name comes first, so that its message cannot pass for Weft's own.
  const title = `${params.serverName}: ${'message' in params ? params.message : params.description}`;
  const decline = deny(DECLINE_ELICITATION);
  if (params.mode === 'url') {
    return approval({ title, link: params.url }, [allow(acceptElicitation(null)), decline]);
  }
  if (params.mode !== 'form') {
    return approval({ title, reason: 'Weft cannot show this kind of form.' }, [decline]);
  }
  const { requestedSchema: schema, _meta: meta } = params;
  if (Object.keys(schema.properties).length > 0) return form(title, schema);
  return approval({ title, command: toolArguments(meta) }, [allow(acceptElicitation({})), decline]);
}

function userInput({ questions }: v2.ToolRequestUserInputParams): TranslatedRequest {
  return {
    content: {
      kind: 'questions',
      questions: questions.map(({ id, question, isSecret, options }) => ({
        id,
        text: question,
        secret: isSecret,
        options: options ?? [],
      })),
    },
    reply(answer) {
      if (!('replies' in answer) || !questions.every(({ id }) => answer.replies[id]))
        return undefined;
      const entries = questions.map(({ id }) => [id, { answers: [answer.replies[id]] }] as const);
      return { answers: Object.fromEntries(entries) };
    },
  };
}

/** Undefined for a request that no user could answer. A file approval names only its item. */
export function translateRequest(
  request: ServerRequest,
  cwd: string,
  editsOf: (itemId: string) => FileEdit[],
): TranslatedRequest | undefined {
  switch (request.method) {
    case 'item/commandExecution/requestApproval':
      return commandApproval(request.params, cwd);
    case 'item/fileChange/requestApproval':
      return fileApproval(request.params, editsOf(request.params.itemId));
    case 'item/permissions/requestApproval':
      return permissionsApproval(request.params);
    case 'mcpServer/elicitation/request':
      return elicitation(request.params);
    case 'item/tool/requestUserInput':
      return userInput(request.params);
    // These follow only from the first protocol, or from abilities that Weft never announces.
    case 'applyPatchApproval':
    case 'execCommandApproval':
    case 'item/tool/call':
    case 'account/chatgptAuthTokens/refresh':
    case 'attestation/generate':
      return undefined;
    default:
      // Stops compiling when the pinned Codex gains a request. Another Codex may still send one.
      request satisfies never;
      return undefined;
  }
}

/** The reply when nobody is there to ask. Undefined for a request that has no plain "no". */
export function declineRequest({ method }: ServerRequest): object | undefined {
  switch (method) {
    case 'item/commandExecution/requestApproval':
    case 'item/fileChange/requestApproval':
      return DECLINE;
    case 'mcpServer/elicitation/request':
      return DECLINE_ELICITATION;
    default:
      return undefined;
  }
}
