import { contextBridge, ipcRenderer } from 'electron';
import { CHANNELS } from '../main/desktop/channels.js';
import type { Bridge, Frame } from '../shared/bridge.js';

const bridge: Bridge = {
  connect(host, onFrame, onClose) {
    const { port1: near, port2: far } = new MessageChannel();
    near.addEventListener('message', ({ data }: MessageEvent<Frame>) => onFrame(data));
    near.addEventListener('close', () => onClose());
    near.start();
    ipcRenderer.postMessage(CHANNELS.connect, host, [far]);
    return (frame) => near.postMessage(frame);
  },
  pickFolder: () => ipcRenderer.invoke(CHANNELS.pickFolder),
  onOpenFolder(listener) {
    ipcRenderer.on(CHANNELS.openFolder, (_event, path: string) => listener(path));
  },
};

contextBridge.exposeInMainWorld('weft', bridge);
