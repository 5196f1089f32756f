import { useEffect, useState } from 'react';
import type { Place, SkillOffer } from '../../shared/api/composer.js';
import { messageOf } from '../../shared/errors.js';
import { useHost } from '../host/use-host.js';
import type { Mention } from './mention.js';

export interface Suggestion {
  label: string;
  detail: string;
  /** Takes the place of the word being typed. */
  text: string;
}

const MAX_SUGGESTIONS = 20;
const TYPING_PAUSE_MS = 60;

function fileSuggestion(path: string): Suggestion {
  const nameAt = path.lastIndexOf('/', path.length - 2) + 1;
  const text = /\s/.test(path) ? `"${path}"` : path;
  return { label: path.slice(nameAt), detail: path.slice(0, nameAt), text };
}

function named(offers: SkillOffer[], { sign, query }: Mention): Suggestion[] {
  const offsetIn = (name: string) => name.toLowerCase().indexOf(query.toLowerCase());
  return offers
    .filter(({ name }) => offsetIn(name) >= 0)
    .toSorted((a, b) => offsetIn(a.name) - offsetIn(b.name))
    .map(({ name, description }) => ({
      label: sign + name,
      detail: description,
      text: sign + name,
    }));
}

interface Found {
  files?: string[];
  skills?: SkillOffer[];
  fault?: string;
}

/** What could complete `mention`, or else a `note` on why nothing does. `place` must be stable. */
export function useSuggestions(
  mention: Mention | null,
  place: Place,
  commands: SkillOffer[],
): { suggestions: Suggestion[]; note?: string } {
  const { api } = useHost();
  const [found, setFound] = useState<Found>({});
  const sign = mention?.sign;
  const query = sign === '@' ? mention?.query : undefined;

  useEffect(() => {
    if (sign !== '$' && !query) return;
    let isWanted = true;
    const look = async (): Promise<Found> =>
      query
        ? { files: await api.composer.files({ place, query }) }
        : { skills: await api.composer.skills({ place }) };
    const show = (result: Found) => isWanted && setFound(result);
    const timer = setTimeout(
      () => void look().then(show, (error: unknown) => show({ fault: messageOf(error) })),
      TYPING_PAUSE_MS,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [api, place, query, sign]);

  // The next mention must not open on the results of this one.
  if (!mention && Object.keys(found).length > 0) setFound({});
  if (!mention) return { suggestions: [] };
  if (sign === '/') return { suggestions: named(commands, mention) };
  if (sign === '$') return { suggestions: named(found.skills ?? [], mention), note: found.fault };
  if (!query) return { suggestions: [], note: 'Type part of a file’s name' };
  const suggestions = found.files?.slice(0, MAX_SUGGESTIONS).map(fileSuggestion) ?? [];
  return { suggestions, note: found.files?.length === 0 ? 'No file matches' : found.fault };
}
