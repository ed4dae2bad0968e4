// Runs the npm package on a JSON board with five in a row, and prints its result.
// With "warm" after the file, prints the median seconds for one call instead.
const { readFileSync } = require("fs");
const [file, warm] = process.argv.slice(2);
const board = JSON.parse(readFileSync(file, "utf8"));
// The package is an ES module but does not say so, which keeps Node from loading it by name.
const source = readFileSync(require.resolve("tic-tac-toe-detect-winner"), "base64");

import(`data:text/javascript;base64,${source}`).then(({ default: detect }) => {
  function batch(calls) {
    const start = process.hrtime.bigint();
    for (let call = 0; call < calls; call++) detect(board, 5);
    return Number(process.hrtime.bigint() - start) / 1e9 / calls;
  }
  if (warm) {
    batch(20000);
    console.log(Array.from({ length: 9 }, () => batch(20000)).sort((a, b) => a - b)[4]);
  } else {
    console.log(JSON.stringify(detect(board, 5)));
  }
});
