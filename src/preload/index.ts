import { contextBridge, ipcRenderer } from 'electron';
import { CHANNELS } from '../main/desktop/channels.js';
import type { Bridge, DesktopRequest, Frame } from '../shared/bridge.js';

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
  setMenu: (sections) => ipcRenderer.send(CHANNELS.setMenu, sections),
  onRequest(listener) {
    const take = () =>
      void ipcRenderer
        .invoke(CHANNELS.takeRequest)
        .then((request: DesktopRequest | undefined) => request && listener(request));
    take();
    ipcRenderer.on(CHANNELS.hasRequest, take);
    return () => void ipcRenderer.off(CHANNELS.hasRequest, take);
  },
};

contextBridge.exposeInMainWorld('weft', bridge);
