import { patternOf } from '../text/pattern.js';
import type { Match } from './matches.js';
import { unpin } from './pinned-scroller.js';

const MAX_MARKS = 2000;

/** A match can run across elements, as it does over a word in bold. */
function rangesIn(element: Element, pattern: RegExp): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let node = walker.nextNode() as Text;
  let offset = 0;
  const placeOf = (index: number) => {
    while (index > offset + node.length) {
      offset += node.length;
      node = walker.nextNode() as Text;
    }
    return [node, index - offset] as const;
  };
  return [...element.textContent.matchAll(pattern)].map(({ 0: text, index }) => {
    const range = new Range();
    const [first, second] = placeOf(index + 1);
    range.setStart(first, second - 1);
    range.setEnd(...placeOf(index + text.length));
    return range;
  });
}

const searchedIn = (scope: Element) =>
  scope.querySelectorAll('[data-searched]:not([data-sub-agent] *)');

const rangesOf = (scope: Element, pattern: RegExp) =>
  [...searchedIn(scope)].flatMap((element) => rangesIn(element, pattern));

/** Scrolls each box around the range in turn, from a command's output up to the conversation. */
function scrollTo(range: Range, viewport: Element) {
  for (let box = range.startContainer.parentElement; box; box = box.parentElement) {
    const { top, bottom } = range.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (top < frame.top || bottom > frame.bottom)
      box.scrollTop += top - frame.top - frame.height / 2;
    if (box === viewport) return;
  }
}

/** Brings a match into view, and keeps it and the others marked until the result is called. */
export function showMatch(viewport: Element, query: string, { turnId, itemId, nth }: Match) {
  const pattern = patternOf(query);
  const selector = `[data-turn="${CSS.escape(turnId)}"] [data-item="${CSS.escape(itemId)}"]`;

  function mark() {
    const item = viewport.querySelector(selector);
    const ranges = item ? rangesOf(item, pattern) : [];
    const current = ranges[nth] ?? ranges.at(-1);
    CSS.highlights.set('found', new Highlight(...rangesOf(viewport, pattern).slice(0, MAX_MARKS)));
    CSS.highlights.set('found-current', new Highlight(...(current ? [current] : [])));
    return current;
  }

  unpin(viewport);
  const current = mark();
  if (current) scrollTo(current, viewport);
  else viewport.querySelector(selector)?.scrollIntoView({ block: 'nearest' });
  // Text is replaced as it streams, is coloured or scrolls in, and takes its marks with it.
  const changes = new MutationObserver(mark);
  changes.observe(viewport, { childList: true, characterData: true, subtree: true });
  return () => {
    changes.disconnect();
    CSS.highlights.delete('found');
    CSS.highlights.delete('found-current');
  };
}
