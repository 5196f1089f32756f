import type { Answer, Ask } from '../../shared/ask.js';
import { useHost } from '../host/use-host.js';
import { ErrorText } from '../ui/error-text.js';
import { useAction } from '../ui/use-action.js';
import { ApprovalView } from './approval.js';
import { QuestionsView } from './questions.js';

interface AskViewProps {
  agentId: string;
  ask: Ask;
  /** How many more of this agent's asks wait behind it. */
  waiting: number;
}

export function AskView({ agentId, ask, waiting }: AskViewProps) {
  const { api } = useHost();
  const { run, isPending, error } = useAction();

  function onAnswer(answer: Answer) {
    if (!isPending) run(() => api.agents.answer({ id: agentId, askId: ask.id, answer }));
  }

  return (
    <div className="grid gap-1.5">
      {ask.kind === 'approval' ? (
        <ApprovalView approval={ask} onAnswer={onAnswer} />
      ) : (
        <QuestionsView questions={ask.questions} onAnswer={onAnswer} />
      )}
      <ErrorText>{error}</ErrorText>
      {waiting > 0 && <p className="text-xs text-dim">{waiting} more after this one</p>}
    </div>
  );
}
