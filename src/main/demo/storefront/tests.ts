export const TESTS = {
  'test/run.js': `// Runs every test in this one process, which is all that a sandbox with no network allows.
import { readdirSync } from 'node:fs';

const files = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.test.js'));
let passed = 0;
let failed = 0;
for (const file of files) {
  const { default: tests } = await import('./' + file);
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
      passed++;
      console.log('✓ ' + name);
    } catch (error) {
      failed++;
      console.log('✗ ' + name + ': ' + error.message.replace(/\\s+/g, ' '));
    }
  }
}
console.log(passed + ' passed, ' + failed + ' failed');
process.exitCode = failed > 0 ? 1 : 0;
`,
  'test/shop.js': `import { createAccounts } from '../src/accounts.js';
import { createApp } from '../src/app.js';
import { createOrders } from '../src/orders.js';

export const customer = { email: 'customer@example.com', password: 'correct horse' };

export function openShop() {
  const accounts = createAccounts();
  accounts.register(customer.email, customer.password);
  return createApp({ accounts, orders: createOrders() });
}
`,
  'test/app.test.js': `import assert from 'node:assert/strict';
import { customer, openShop } from './shop.js';

export default {
  'signs in with the right password only'() {
    const shop = openShop();
    assert.equal(shop('POST /login', customer).status, 200);
    assert.equal(shop('POST /login', { ...customer, password: 'guess' }).status, 401);
  },
  'places an order'() {
    const order = { customer: customer.email, lines: [{ price: 1250, quantity: 2 }] };
    assert.equal(openShop()('POST /orders', order).body.total, 2500);
  },
};
`,
  'test/cart.test.js': `import assert from 'node:assert/strict';
import { total } from '../src/cart.js';

export default {
  'takes off a discount'() {
    assert.equal(total([{ price: 2000, quantity: 1 }], 25), 1500);
  },
};
`,
};
