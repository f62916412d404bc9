/* it("LAMP-9", () => {}) */
const text = `test("LAMP-9")`, quotes = /["'`]/;
describe("LAMP-1 oil", () => {
  it.skip('burns', () => { expect(quotes.test("x")).toBe(false) });
  test.each([[1]])(`LAMP_8 row %i`, { skip: true }, async (n) => {});
});
