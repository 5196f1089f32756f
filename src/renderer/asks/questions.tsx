import { useState } from 'react';
import type { Answer, Questions } from '../../shared/ask.js';
import { Button, ButtonRow } from '../ui/button.js';
import { CONTROL } from '../ui/field.js';
import { KeyButton } from './key-button.js';

interface QuestionsViewProps {
  questions: Questions['questions'];
  /** Ends the words on the button, when it answers for several agents. */
  forAll: string;
  onAnswer: (answer: Answer) => void;
}

export function QuestionsView({ questions, forAll, onAnswer }: QuestionsViewProps) {
  const [replies, setReplies] = useState<Record<string, string>>({});
  const reply = (id: string, text: string) => setReplies({ ...replies, [id]: text });
  const choose = (id: string, label: string) =>
    questions.length === 1 ? onAnswer({ replies: { [id]: label } }) : reply(id, label);

  const submit = (
    <Button type="submit" tone="ask" disabled={!questions.every(({ id }) => replies[id]?.trim())}>
      Answer{forAll}
    </Button>
  );

  return (
    <form
      className="grid gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer({ replies });
      }}
    >
      {questions.map(({ id, text, secret, options }) => (
        <div key={id} className="grid gap-1.5">
          <p className="font-semibold">{text}</p>
          {options.map(({ label, description }, at) => (
            <ButtonRow key={label}>
              <KeyButton
                letter={questions.length === 1 && at < 9 ? String(at + 1) : undefined}
                tone={replies[id] === label ? 'ask' : 'plain'}
                onPress={() => choose(id, label)}
              >
                {label}
              </KeyButton>
              <span className="text-xs text-dim">{description}</span>
            </ButtonRow>
          ))}
          <div className="flex items-center gap-1.5">
            <input
              aria-label={text}
              type={secret ? 'password' : 'text'}
              autoComplete="off"
              placeholder={options.length > 0 ? 'Or your own answer' : 'Your answer'}
              className={CONTROL}
              value={replies[id] ?? ''}
              onChange={(event) => reply(id, event.target.value)}
            />
            {questions.length === 1 && submit}
          </div>
        </div>
      ))}
      {questions.length > 1 && <ButtonRow>{submit}</ButtonRow>}
    </form>
  );
}
