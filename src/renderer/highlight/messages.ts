import type { Language } from './languages.js';

export interface Token {
  text: string;
  /** A CSS variable, which follows the theme. */
  color?: string;
}

export interface HighlightRequest {
  id: number;
  code: string;
  language: Language;
  /** The request for the lines just above, in whose comment or string these may begin. */
  after?: number;
}

export interface Highlight {
  id: number;
  /** Empty if the code could not be read. */
  lines: Token[][];
}
