import { useEffect, useRef, useState } from 'react';
import type { Prompt } from '../../shared/agent.js';
import { useHost } from '../host/use-host.js';
import { Button, ButtonRow } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { CONTROL } from '../ui/field.js';
import { isComposing, submitOnEnter } from '../ui/keys.js';
import { useAction } from '../ui/use-action.js';
import { appendText } from './message.js';

function focusAtEnd(area: HTMLTextAreaElement | null) {
  area?.focus();
  area?.setSelectionRange(area.value.length, area.value.length);
}

interface QueueEditorProps {
  agentId: string;
  prompt: Prompt;
  onDone: () => void;
}

export function QueueEditor({ agentId, prompt, onDone }: QueueEditorProps) {
  const host = useHost();
  const [text, setText] = useState(prompt.text);
  const { run, error } = useAction();
  const unsaved = useRef<Promise<string | null>>(Promise.resolve(null));

  // The prompt's turn can come while it is being edited. The edit then moves to the message box.
  useEffect(
    () => () => void unsaved.current.then((edit) => edit && appendText(host, agentId, edit)),
    [host, agentId],
  );

  function save() {
    const saving = host.api.agents.editQueued({ id: agentId, promptId: prompt.id, text });
    unsaved.current = saving.then(
      () => null,
      () => text,
    );
    return saving.then(onDone);
  }

  function cancel() {
    unsaved.current = Promise.resolve(null);
    onDone();
  }

  return (
    <form
      className="mt-2 grid justify-items-end gap-1"
      onSubmit={(event) => {
        event.preventDefault();
        run(save);
      }}
    >
      <textarea
        ref={focusAtEnd}
        aria-label="Queued prompt"
        className={`${CONTROL} field-sizing-content max-h-28 resize-none`}
        value={text}
        onChange={({ target: { value } }) => {
          setText(value);
          unsaved.current = Promise.resolve(value);
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Escape' || isComposing(event.nativeEvent)) return submitOnEnter(event);
          event.preventDefault();
          cancel();
        }}
      />
      <ErrorText>{error}</ErrorText>
      <ButtonRow>
        <Button onClick={cancel}>Cancel</Button>
        <Button type="submit" tone="primary">
          Save
        </Button>
      </ButtonRow>
    </form>
  );
}
