import { type KeyboardEvent, useRef } from 'react';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';

/** Up and Down walk through earlier prompts. The walk begins in an empty box, so no draft is lost. */
export function usePromptHistory(box: string) {
  const { api, drafts } = useHost();
  const walk = useRef({ texts: [''], at: 0 });

  function step(by: number) {
    const { texts, at } = walk.current;
    const text = texts[at + by];
    if (text === undefined) return;
    walk.current.at += by;
    drafts.type(box, text);
  }

  async function begin(area: HTMLTextAreaElement) {
    const texts = await api.composer.recall({ box });
    if (area.value !== '') return;
    walk.current = { texts: ['', ...texts], at: 0 };
    step(1);
  }

  return function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const area = event.currentTarget;
    const isModified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (isModified || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
    if (area.value === '' && event.key === 'ArrowUp') return reportRefusal(begin(area));
    const { texts, at } = walk.current;
    if (area.value !== texts[at] || area.selectionStart !== area.value.length) return;
    event.preventDefault();
    step(event.key === 'ArrowUp' ? 1 : -1);
  };
}
