import type { ChangedFile, LineComment } from '../../shared/review.js';
import { isAnchor } from './anchors.js';
import type { Block } from './hunks.js';

const HEADER_HEIGHT = 32;
const LINE_HEIGHT = 20;
const CONTEXT_LINES = 6;
const BOX_HEIGHT = 44;

/** One entry of the scrolling list. `height` is a guess until it has been drawn. */
export type Row = { key: string; height: number } & (
  | { kind: 'header'; file: ChangedFile; isFolded: boolean }
  | { kind: 'plain'; reason: NonNullable<ChangedFile['plain']> }
  | { kind: 'unread'; file: ChangedFile }
  | { kind: 'block'; path: string; block: Block; blocks: Block[] }
  | { kind: 'comment'; comment: LineComment }
);

export interface Layout {
  isFolded(file: ChangedFile): boolean;
  blocksOf(file: ChangedFile): Block[] | undefined;
}

const commentRow = (comment: LineComment): Row => ({
  kind: 'comment',
  key: comment.id,
  height: BOX_HEIGHT,
  comment,
});

function bodyOf(file: ChangedFile, blocks: Block[] | undefined): Row[] {
  const { path, plain, version } = file;
  if (plain) return [{ kind: 'plain', key: version, height: BOX_HEIGHT, reason: plain }];
  if (!blocks) {
    const height = (file.added + file.removed + CONTEXT_LINES) * LINE_HEIGHT;
    return [{ kind: 'unread', key: version, height, file }];
  }
  return blocks.map((block, at) => {
    const height = (block.rows.length + (block.heading === null ? 0 : 1)) * LINE_HEIGHT;
    return { kind: 'block', key: `${at}/${path}`, height, path, block, blocks };
  });
}

/** Every comment has a place: at its line, or else under its file's name, or else at the top. */
export function rowsOf(files: ChangedFile[], comments: LineComment[], layout: Layout): Row[] {
  const paths = new Set(files.map(({ path }) => path));
  const strays = comments.filter(({ path }) => !paths.has(path));
  const rows = files.flatMap((file): Row[] => {
    const isFolded = layout.isFolded(file);
    const blocks = isFolded ? [] : layout.blocksOf(file);
    const isPlaced = (comment: LineComment) =>
      blocks?.some((block) => block.rows.flat().some((line) => isAnchor(line, comment)));
    const adrift = comments.filter((each) => each.path === file.path && !isPlaced(each));
    return [
      { kind: 'header', key: `/${file.path}`, height: HEADER_HEIGHT, file, isFolded },
      ...adrift.map(commentRow),
      ...(isFolded ? [] : bodyOf(file, blocks)),
    ];
  });
  return [...strays.map(commentRow), ...rows];
}
