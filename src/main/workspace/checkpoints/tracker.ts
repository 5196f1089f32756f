import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { ChangedFile, Range } from '../../../shared/review.js';
import { listChanges } from '../../git/diff.js';
import type { Snapshot, Snapshots } from '../../git/snapshots.js';
import { compareTrees, isSameEntry } from '../../git/trees.js';
import type { StateFile, Store } from '../../store/store.js';
import type { Checkouts } from './checkouts.js';
import {
  NOTHING_RECORDED,
  type CheckpointRecord,
  recordSchema,
  type Stretch,
  type TurnRecord,
} from './record.js';
import { findTouched, joinTouched, judgeWholeTurn, touchedIn } from './shared-checkout.js';
import type { Steps } from './steps.js';
import { ARCHIVED_AT_ONCE, TurnArchive } from './turn-archive.js';

export interface TrackerOptions {
  agentId: string;
  /** The project's folder, and the agent's workspace with the commit that its diff starts at. */
  place: () => { root: string; cwd: string; start: string | null };
  store: Store;
  checkouts: Checkouts;
  /** Set in a shared checkout. Like `place`, it throws while the project is not trusted. */
  steps: () => Steps | undefined;
  onChange: (record: CheckpointRecord) => void;
  onTree: (tree: string) => void;
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

const stretchesOf = ({ archived, recent }: CheckpointRecord): Stretch[] =>
  archived ? [archived, ...recent] : recent;

/** Follows one agent's files: a checkpoint at each edge of a turn, and the count between them. */
export class Tracker {
  /** Whatever reads the files or changes the record goes through this. */
  readonly inOrder = pLimit(1);
  readonly #options: TrackerOptions;
  readonly #file: StateFile<CheckpointRecord>;
  readonly #archive: TurnArchive;
  #record = NOTHING_RECORDED;
  #next: { title: string; before: Snapshot } | undefined;
  #waitingRefresh: Promise<Snapshot> | undefined;
  #lastKept: string | undefined;
  #lastList: { key: string; files: ChangedFile[] } | undefined;

  constructor(options: TrackerOptions) {
    this.#options = options;
    this.#file = options.store.file(`checkpoints/${options.agentId}`, recordSchema);
    this.#archive = new TurnArchive(options.store, options.agentId);
  }

  get record(): Readonly<CheckpointRecord> {
    return this.#record;
  }

  /** All that the agent has done, for whoever needs no single turn. Reads nothing. */
  get stretches(): Stretch[] {
    return stretchesOf(this.#record);
  }

  get place(): ReturnType<TrackerOptions['place']> {
    return this.#options.place();
  }

  get steps(): Steps | undefined {
    return this.#options.steps();
  }

  get snapshots(): Snapshots {
    if (!this.#isRepository) {
      throw new Error('Changes and rewind need a git repository. Run `git init` in the project.');
    }
    return this.#options.checkouts.at(this.place.root, this.place.cwd);
  }

  /** For reading trees, which outlast a worktree. */
  get repository(): Snapshots {
    const { root } = this.place;
    return this.isGone ? this.#options.checkouts.at(root, root) : this.snapshots;
  }

  get hasFiles(): boolean {
    return this.#isRepository && !this.isGone;
  }

  get isGone(): boolean {
    return !existsSync(this.place.cwd);
  }

  async load(): Promise<void> {
    this.#record = (await this.#file.read()) ?? NOTHING_RECORDED;
    this.#options.onChange(this.#record);
  }

  save(changes: Partial<CheckpointRecord>): Promise<void> {
    const before = this.#record.current?.tree;
    this.#record = { ...this.#record, ...changes };
    this.#options.onChange(this.#record);
    if (changes.current && changes.current.tree !== before)
      this.#options.onTree(changes.current.tree);
    return this.#file.write(this.#record);
  }

  turns(): Promise<TurnRecord[]> {
    return this.#archive.read(this.#record);
  }

  async findTurn(turnId: string): Promise<TurnRecord | undefined> {
    const isWanted = ({ id }: TurnRecord) => id === turnId;
    return this.#record.recent.find(isWanted) ?? (await this.turns()).find(isWanted);
  }

  /** Makes these the agent's turns, in one step with the other changes. Call it `inOrder`. */
  async saveTurns(turns: TurnRecord[], changes?: Partial<CheckpointRecord>): Promise<void> {
    await this.save({ ...changes, ...(await this.#archive.write(turns)) });
  }

  /** Does only what the turn has to wait for. */
  prepareTurn(title: string): Promise<void> {
    return this.inOrder(async () => {
      this.#next = undefined;
      this.#next = { title, before: await this.snapshots.take() };
    });
  }

  beginTurn(id: string): Promise<void> {
    return this.inOrder(async () => {
      this.steps?.beginTurn(this.#options.agentId);
      const { title, before } = this.#next ?? { title: '', before: await this.snapshots.take() };
      this.#next = undefined;
      const turn = { id, title, before, after: before, hasEnded: false, touched: [] };
      const earlier = this.#record.recent.map((each) => ({ ...each, hasEnded: true }));
      await this.keep(before);
      await this.save({ current: before, recent: [...earlier, turn], rewinds: [] });
      if (earlier.length >= ARCHIVED_AT_ONCE) await this.saveTurns(await this.turns());
    });
  }

  endTurn(): Promise<void> {
    return this.inOrder(async () => {
      this.#next = undefined;
      try {
        await this.look({ endsTurn: true });
      } finally {
        this.steps?.endTurn(this.#options.agentId);
      }
    });
  }

  /** Calls that come while one is waiting share its answer. */
  refresh(): Promise<Snapshot> {
    return (this.#waitingRefresh ??= this.inOrder(() => {
      this.#waitingRefresh = undefined;
      return this.look();
    }));
  }

  /** Brings the record up to date with the disk. Call it `inOrder`. */
  async look({ endsTurn = false } = {}): Promise<Snapshot> {
    const old = this.#record;
    if (this.isGone) {
      if (old.current) return old.current;
      throw new Error('The agent’s workspace is gone, and no checkpoint of it was taken.');
    }
    const current = await this.snapshots.take();
    const recent = await this.#followTurn(current, endsTurn);
    const count = await this.#count({ ...old, recent }, current);
    if (current.exact === old.current?.exact && current.tree === old.current.tree) {
      if (recent === old.recent && count === old.count && current.head === old.current.head)
        return current;
    }
    await this.keep(current);
    await this.save({ current, recent, count });
    return current;
  }

  /** Measures the files as they were last seen against a `start` that has moved. */
  recount(): Promise<void> {
    return this.inOrder(async () => {
      const { current } = this.#record;
      if (current) await this.save({ count: await this.#count(this.#record, current) });
    });
  }

  async keep(snapshot: Snapshot): Promise<void> {
    const key = snapshot.exact + snapshot.tree;
    if (key !== this.#lastKept) await this.snapshots.keep(this.#options.agentId, snapshot);
    this.#lastKept = key;
  }

  /** The agent's whole diff. In a shared checkout, that is what `turns` changed. */
  async rangeOf(turns: Stretch[], current: Snapshot): Promise<Range> {
    const { start } = this.place;
    if (start) return { from: start, to: current.tree };
    const touched = touchedIn(turns).flatMap(({ path, tree }) => (tree ? { path, ...tree } : []));
    const { exact, emptyTree } = await this.repository.checkout();
    if (touched.length === 0) return { from: emptyTree, to: emptyTree };
    // What has since been put back, by a discard or by hand, is no longer a change.
    const since = await compareTrees(exact, turns[0]?.before.tree ?? emptyTree, current.tree);
    const now = new Map(since.map(({ path, to }) => [path, to]));
    const left = touched.filter(({ path, from }) => {
      const entry = now.get(path);
      return entry !== undefined && !isSameEntry(entry, from);
    });
    return {
      from: await this.repository.treeOf(left.map(({ path, from }) => [path, from])),
      to: await this.repository.treeOf(left.map(({ path, to }) => [path, to])),
    };
  }

  /** Remembers the last answer, since the pane asks for what the count has just compared. */
  async filesIn(range: Range): Promise<ChangedFile[]> {
    const key = range.from + range.to;
    if (this.#lastList?.key === key) return this.#lastList.files;
    const files = await listChanges(await this.repository.checkout(), range);
    this.#lastList = { key, files };
    return files;
  }

  async #followTurn(current: Snapshot, hasEnded: boolean) {
    const { recent: turns } = this.#record;
    const turn = turns.at(-1);
    if (!turn || turn.hasEnded || (!hasEnded && turn.after.exact === current.exact)) return turns;
    const touched = await this.#touchedBy(turn, current, hasEnded);
    return turns.with(turns.length - 1, { ...turn, after: current, hasEnded, touched });
  }

  async #touchedBy(turn: TurnRecord, current: Snapshot, hasEnded: boolean) {
    if (!this.steps) return turn.touched;
    const checkout = await this.snapshots.checkout();
    const doings = { agentId: this.#options.agentId, steps: this.steps.all };
    const found = await findTouched(checkout, { from: turn.after, to: current }, doings);
    const touched = joinTouched([...turn.touched, ...found]);
    return hasEnded ? judgeWholeTurn(checkout, touched, doings) : touched;
  }

  async #count(record: CheckpointRecord, current: Snapshot) {
    const range = await this.rangeOf(stretchesOf(record), current);
    const version = [range.from, range.to, record.recent.at(-1)?.id].join();
    if (version === this.#record.count?.version) return this.#record.count;
    const files = await this.filesIn(range);
    const added = sum(files.map((file) => file.added));
    return { files: files.length, added, removed: sum(files.map((file) => file.removed)), version };
  }

  get #isRepository() {
    return existsSync(join(this.place.root, '.git'));
  }
}
