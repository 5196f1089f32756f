export const MAX_IMAGE_BYTES = 10 * 1024 * 1024;

export const IMAGE_TOO_LARGE = `An image can have at most ${MAX_IMAGE_BYTES / 1024 / 1024} MB. Scale it down or crop it.`;
