import type { Model } from '../../shared/account.js';

interface Choice {
  model: string;
  effort: string;
}

/**
 * Codex accepts any name and fails later, so a choice is held against its list first.
 * `usual` fills in what is not `wanted`, as far as the list still has it.
 */
export function chooseModel(models: Model[], wanted: Partial<Choice>, usual: Choice): Choice {
  const named = (name: string) => models.find(({ id }) => id === name);
  const model = wanted.model
    ? named(wanted.model)
    : (named(usual.model) ?? models.find(({ isDefault }) => isDefault) ?? models[0]);
  if (!model) {
    const known = models.map(({ id }) => id).join(', ');
    throw new Error(`Codex has no model named “${wanted.model}”. Choose one of: ${known}.`);
  }
  const effort =
    wanted.effort || (model.efforts.includes(usual.effort) ? usual.effort : model.defaultEffort);
  if (!model.efforts.includes(effort)) {
    const known = model.efforts.join(', ');
    throw new Error(`${model.name} has no effort named “${effort}”. Choose one of: ${known}.`);
  }
  return { model: model.id, effort };
}
