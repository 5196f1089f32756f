/** A subscription yields a snapshot, then batches of events. A later snapshot replaces it all. */
export type Update<State, Event> = { snapshot: State } | { events: Event[] };

export function applyUpdate<State, Event>(
  state: State | undefined,
  update: Update<State, Event>,
  reduce: (state: State, event: Event) => State,
): State {
  if ('snapshot' in update) return update.snapshot;
  if (state === undefined) throw new Error('Events arrived before their snapshot.');
  return update.events.reduce(reduce, state);
}
