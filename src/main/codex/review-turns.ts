import type { Finding } from '../../shared/timeline.js';
import type { v2 } from './protocol.js';

// A review is a turn that hands its work to a reviewer. Codex announces only the reviewer's turn,
// reports all items and the end under the review's own id, and stores the two as separate turns.

type StoredTurn = Pick<v2.Turn, 'id' | 'items'>;

const FINDING = /^- (.*) — (.+):(\d+)-\d+$((?:\n {2}.*)*)/gm;
const FINDINGS_HEADING = /^(?:Review comment|Full review comments):$/m;

/** Codex hands over findings as prose. What does not parse stays in the text. */
export function parseReview(review: string): { text: string; findings: Finding[] } {
  const heading = FINDINGS_HEADING.exec(review);
  const list = heading ? review.slice(heading.index + heading[0].length) : '';
  if (!heading || list.replace(FINDING, '').trim() !== '') return { text: review, findings: [] };
  const findings = [...list.matchAll(FINDING)].map(
    ([, title = '', path = '', line, body = '']) => ({
      title,
      path,
      line: Number(line),
      body: body.replaceAll('\n  ', '\n').trim(),
    }),
  );
  return { text: review.slice(0, heading.index).trim(), findings };
}

export const isReview = (turn: StoredTurn | undefined): boolean =>
  turn?.items[0]?.type === 'enteredReviewMode';

/** Ids grow with time, and the reviewer's turn is stored ahead of the review that began it. */
export const isReviewerOf = (
  review: StoredTurn | undefined,
  earlier: StoredTurn | undefined,
): boolean =>
  review !== undefined && earlier !== undefined && isReview(review) && earlier.id > review.id;

/** Makes one turn of each review and its reviewer's, less the message that repeats the findings. */
export function joinReviews<T extends StoredTurn>(turns: T[]): T[] {
  return turns.flatMap((turn, at) => {
    if (isReviewerOf(turns[at + 1], turn)) return [];
    if (!isReview(turn)) return turn;
    const earlier = turns[at - 1];
    const work = earlier && isReviewerOf(turn, earlier) ? earlier.items : [];
    const items = turn.items.toSpliced(1, 0, ...work).filter(({ type }) => type !== 'agentMessage');
    return { ...turn, items };
  });
}
