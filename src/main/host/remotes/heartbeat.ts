import type { Link } from '../link.js';

const BEAT_MS = 5000;
const MOST_SILENT_BEATS = 3;

/** A ping waits behind a large upload, such as an image on a slow line. */
const MOST_SILENT_BEATS_WHILE_SENDING = 24;

/** Pings a quiet link. Any byte is a sign of life, even part of a large frame. */
export function whenSilent(link: Link, onSilence: () => void, beatMs = BEAT_MS): void {
  let silentBeats = 0;
  link.stream.on('data', () => (silentBeats = 0));
  const timer = setInterval(() => {
    const most =
      link.stream.writableLength > 0 ? MOST_SILENT_BEATS_WHILE_SENDING : MOST_SILENT_BEATS;
    if (++silentBeats > most) onSilence();
    else link.ping();
  }, beatMs);
  link.once('close', () => clearInterval(timer));
}
