// Built-ins that Electron 45 has and the stand-in runtime, on Node 18, lacks.
Object.assign(URL, {
  canParse(url, base) {
    try {
      return Boolean(new URL(url, base));
    } catch {
      return false;
    }
  },
});

// On Node 18 it returns nothing.
const { Server } = require('node:http');
const close = Reflect.get(Server.prototype, 'close');
Server.prototype.close = function (...args) {
  close.apply(this, args);
  return this;
};
