import { Alarm } from '../../fleet/alarm.js';
import { repositoryOf } from '../../git/git-folder.js';
import { watchBranch } from '../../git/watch-refs.js';
import type { Lander } from './moves.js';
import type { Work } from './work.js';

/** Keeps git out of the way of the landing that has just ended, and of the app's start. */
const DELAY_MS = 1000;

export async function isPushed({ git, project }: Work, commit: string): Promise<boolean> {
  const query = ['for-each-ref', '--count=1', '--contains', commit, 'refs/remotes'];
  return (await git.text(project.path, query)) !== '';
}

/** Withdraws an agent's Undo once the user has committed on top of its landing, or pushed it. */
export class UndoOffer {
  readonly #lander: Lander;
  // Undo looks for itself, so a failure here leaves a button that says why it refuses.
  readonly #due = new Alarm(DELAY_MS, () => void this.#look().catch(() => {}));
  #offer: { branch: string; commit: string } | undefined;
  #stopWatching: (() => void) | undefined;

  constructor(lander: Lander) {
    this.#lander = lander;
    lander.work.agent.state.on('change', this.#follow);
  }

  close(): void {
    this.#lander.work.agent.state.off('change', this.#follow);
    this.#stop();
  }

  #stop() {
    this.#offer = undefined;
    this.#due.cancel();
    this.#stopWatching?.();
  }

  readonly #follow = () => {
    const { landing, closed } = this.#lander.work.agent.state.facts;
    const landed = !closed && landing?.status === 'landed' && landing.canUndo ? landing : undefined;
    if (landed?.commit === this.#offer?.commit) return;
    this.#stop();
    if (!landed?.commit) return;
    this.#offer = { branch: landed.branch, commit: landed.commit };
    this.#due.start();
  };

  async #look() {
    const { work, ledger } = this.#lander;
    const offer = this.#offer;
    if (!offer) return;
    const repository = repositoryOf(work.project.path);
    const { branch, commit } = offer;
    this.#stopWatching = watchBranch(repository, branch, () => this.#due.start());
    const isTip = (await work.branch(branch).tip()).commit === commit;
    const stands = isTip && !(await isPushed(work, commit));
    // With a tip that none of its landings is, none can be undone.
    if (!stands && offer === this.#offer) await ledger.noteTip(branch, '');
  }
}
