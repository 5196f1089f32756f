import type { DemoTask } from '../actor.js';

const CSV = `function cell(value) {
  // A spreadsheet would run a cell that begins like a formula.
  const text = String(value).replace(/^[=+@-]/, (sign) => "'" + sign);
  return /[",\\r\\n]/.test(text) ? '"' + text.replaceAll('"', '""') + '"' : text;
}

export function* ordersAsCsv(orders) {
  yield 'id,customer,total\\r\\n';
  for (const { id, customer, total } of orders) {
    yield [id, customer, (total / 100).toFixed(2)].map(cell).join(',') + '\\r\\n';
  }
}`;

const TEST = `import assert from 'node:assert/strict';
import { ordersAsCsv } from '../src/csv.js';

const rowOf = (customer) => [...ordersAsCsv([{ id: 1, customer, total: 1250 }])][1];

export default {
  'quotes commas and quotes'() {
    assert.equal(rowOf('Tea, "Ltd"'), '1,"Tea, ""Ltd""",12.50\\r\\n');
  },
  'keeps a formula from running'() {
    assert.equal(rowOf('=1+1'), "1,'=1+1,12.50\\r\\n");
  },
};`;

export const csvExport: DemoTask = {
  title: 'Export orders as CSV',
  prompt: 'Write a CSV export of orders that opens cleanly in a spreadsheet.',
  async *play(actor) {
    yield actor.think(
      '**Checking the shape of an order**\n\nTotals are in cents and need converting. Customer names are free text, so they can hold commas, quotes or even a formula.',
    );
    yield* actor.read('src/orders.js', 'src/cart.js', 'test/run.js');
    yield actor.say(
      'A large shop has too many orders for one string, so the export will be a generator that yields a row at a time.',
    );
    yield* actor.add('src/csv.js', CSV);
    yield* actor.add('test/csv.test.js', TEST);
    const result = yield* actor.test();
    yield actor.say(`\`ordersAsCsv\` streams, so memory stays flat however many orders there are:

\`\`\`js
const rows = ordersAsCsv(orders.all());
Readable.from(rows).pipe(response);
\`\`\`

Commas and quotes are escaped, and a name that begins with \`=\` stays text. I added no route, because the shop has no admin sign-in to put it behind.

${result}`);
  },
};
