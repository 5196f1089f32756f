import type { ReactNode } from 'react';
import type { Answer, Ask } from '../../shared/ask.js';
import { ErrorText } from '../ui/error-text.js';
import { ApprovalView } from './approval.js';
import { FormView } from './form.js';
import { QuestionsView } from './questions.js';
import type { Answering } from './use-answering.js';

interface AskViewProps {
  ask: Ask;
  answering: Answering;
  /** How many asks an answer goes to. */
  count?: number;
  /** Shown between what is asked and the means to answer it. */
  children?: ReactNode;
  /** Further buttons for an approval. */
  more?: ReactNode;
  onAnswer: (answer: Answer) => void;
}

export function AskView({ ask, answering, count = 1, children, more, onAnswer }: AskViewProps) {
  const shared = { forAll: count > 1 ? ` for all ${count}` : '', onAnswer };
  return (
    <fieldset
      aria-disabled={!answering.isReady}
      className="grid gap-1.5 aria-disabled:[&_button]:opacity-50"
    >
      {ask.kind === 'approval' ? (
        <ApprovalView approval={ask} more={more} {...shared}>
          {children}
        </ApprovalView>
      ) : (
        <>
          {ask.kind === 'form' && <FormView form={ask} {...shared} />}
          {ask.kind === 'questions' && <QuestionsView questions={ask.questions} {...shared} />}
          {children}
        </>
      )}
      <ErrorText>{answering.error}</ErrorText>
    </fieldset>
  );
}
