import { create } from 'zustand';
import { messageOf } from '../../shared/errors.js';

export const useRefusal = create<{ message: string | null }>(() => ({ message: null }));

export const dismissRefusal = (): void => useRefusal.setState({ message: null });

/** Shows a refusal above the wall, for a request whose control has no room for one. */
export function reportRefusal(request: Promise<unknown>): void {
  request.catch((error: unknown) => useRefusal.setState({ message: messageOf(error) }));
}
