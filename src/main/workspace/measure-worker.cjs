// @ts-check
// Adds up the disk that each of some folders takes. Node runs this file as it is, on a thread.
const { lstatSync, readdirSync } = require('node:fs');
const paths = require('node:path');
const { parentPort, workerData } = require('node:worker_threads');

const BLOCK_BYTES = 512;

/**
 * Follows no link, and counts a file with several names once.
 * @param {string} path
 * @param {Set<number>} seen
 * @returns {number}
 */
function measure(path, seen) {
  try {
    const stats = lstatSync(path);
    const bytes = stats.blocks * BLOCK_BYTES;
    if (stats.isDirectory()) {
      return readdirSync(path).reduce(
        (sum, name) => sum + measure(paths.join(path, name), seen),
        bytes,
      );
    }
    if (seen.has(stats.ino)) return 0;
    if (stats.nlink > 1) seen.add(stats.ino);
    return bytes;
  } catch {
    // Files come and go while agents work.
    return 0;
  }
}

/** @type {string[]} */
const folders = workerData;
// oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread has no origin
parentPort?.postMessage(folders.map((folder) => measure(folder, new Set())));
