import type { Model } from '../../shared/account.js';

/** Codex accepts any name and fails later, so a choice is held against its list first. */
export function chooseModel(
  models: Model[],
  wanted: { model?: string; effort?: string },
): { model: string; effort: string } {
  const model = wanted.model
    ? models.find(({ id }) => id === wanted.model)
    : (models.find(({ isDefault }) => isDefault) ?? models[0]);
  if (!model) {
    const known = models.map(({ id }) => id).join(', ');
    throw new Error(`Codex has no model named “${wanted.model}”. Choose one of: ${known}.`);
  }
  const effort = wanted.effort || model.defaultEffort;
  if (!model.efforts.includes(effort)) {
    const known = model.efforts.join(', ');
    throw new Error(`${model.name} has no effort named “${effort}”. Choose one of: ${known}.`);
  }
  return { model: model.id, effort };
}
