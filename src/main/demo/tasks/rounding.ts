import type { DemoTask } from '../actor.js';

export const rounding: DemoTask = {
  title: 'Fix fractional cents',
  prompt: 'A customer with a 15% coupon was charged $16.9915. Find out why.',
  async *play(actor) {
    yield actor.think(
      '**Working backwards**\n\n16.9915 is exactly 85% of 19.99, so the discount is probably never rounded.',
    );
    yield* actor.search('discountPercent');
    yield* actor.read('src/cart.js', 'test/cart.test.js');
    yield actor.say(
      'The only test uses a discount that divides evenly. I will reproduce it first.',
    );
    yield* actor.replace(
      'test/cart.test.js',
      'export default {',
      `export default {
  'charges whole cents'() {
    assert.equal(total([{ price: 1999, quantity: 1 }], 15), 1699);
  },`,
    );
    yield* actor.test();
    yield* actor.replace(
      'src/cart.js',
      '  return subtotal(lines) * (1 - discountPercent / 100);',
      '  return Math.round((subtotal(lines) * (100 - discountPercent)) / 100);',
    );
    const result = yield* actor.test();
    yield actor.say(
      `\`total\` took off the discount and never rounded. It now rounds once, on the whole cart, so that order comes to **$16.99**.\n\n${result}`,
    );
  },
};
