/** The messages between the preload script and the main process. */
export const CHANNELS = {
  connect: 'weft:connect',
  pickFolder: 'weft:pick-folder',
  openFolder: 'weft:open-folder',
  setMenu: 'weft:set-menu',
  hasRequest: 'weft:has-request',
  takeRequest: 'weft:take-request',
} as const;
