/** Whatever draws nothing, passes for a space or reorders its neighbours. */
const HIDDEN = /((?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}])/u;

export interface Piece {
  text: string;
  /** `text` names a hidden character, such as `U+202E`. */
  isRevealed: boolean;
}

const nameOf = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;

export const revealHidden = (text: string): Piece[] =>
  text
    .split(HIDDEN)
    .map((part, at) => ({ text: at % 2 ? nameOf(part) : part, isRevealed: at % 2 === 1 }))
    .filter((piece) => piece.text !== '');
