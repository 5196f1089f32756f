import { type NativeImage, nativeImage } from 'electron';

const SIZE = 32;

/** Blue, green, red and opacity. */
const COLORS = { calm: [0xf0, 0x84, 0x6a, 0xff], calling: [0x22, 0x9a, 0xe8, 0xff] };

const isOnThread = (at: number) => (at >= 8 && at < 12) || (at >= 20 && at < 24);
const isInside = (at: number) => at >= 3 && at < SIZE - 3;

/** Weft's mark, two threads across two, for 16 points at twice the density. */
export function markIcon(mood: keyof typeof COLORS): NativeImage {
  const pixels = Buffer.alloc(SIZE * SIZE * 4);
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const isDrawn = isInside(x) && isInside(y) && (isOnThread(x) || isOnThread(y));
      if (isDrawn) pixels.set(COLORS[mood], (y * SIZE + x) * 4);
    }
  }
  const icon = nativeImage.createFromBitmap(pixels, { width: SIZE, height: SIZE, scaleFactor: 2 });
  // On macOS it then takes the menu bar's own colour.
  icon.setTemplateImage(mood === 'calm');
  return icon;
}
