// Lets a function on an array of nine play as a bot, with its file unchanged. docs/bots.md has more.
//
//     tictactoe arena 'codingame:node adapter.js game.js bestMove' --exhaustive
//
// The function gets the board, row by row, and the mark to move: "X", which opens, or "O". It returns an
// index from 0 to 8, or an object with an `index`. A third word says what a free cell holds, if it is not
// null: `empty` for "", or `index` for its own index.

const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { resolve } = require("node:path");
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");

const [file, name, free = "null"] = process.argv.slice(2);
const freeCell = { null: () => null, empty: () => "", index: (index) => index }[free];

// A file's only export needs no name, but one with another name is not what was asked for.
const unlessOtherwiseNamed = (exported) => (["", "default", name].includes(exported?.name) ? exported : undefined);

// The file may be a plain script, a CommonJS module or an ES module.
async function load(path) {
  const source = readFileSync(path, "utf8").replace(/^\uFEFF?#!.*/, "");
  if (/^(export|import)\s/m.test(source)) {
    const exported = await import(pathToFileURL(path));
    return exported[name] ?? unlessOtherwiseNamed(exported.default);
  }
  const module = { exports: {} };
  const declared = `${source}\n;return typeof ${name} === "function" ? ${name} : undefined`;
  const found = new Function("module", "exports", "require", declared)(module, module.exports, createRequire(path));
  return found ?? module.exports[name] ?? unlessOtherwiseNamed(module.exports);
}

async function main() {
  if (!name || !freeCell) throw new Error("usage: adapter.js FILE FUNCTION [null|empty|index]");
  // Whatever the file prints must not be taken for a move.
  console.log = console.info = console.debug = console.error;
  const chooseMove = await load(resolve(file));
  if (typeof chooseMove !== "function") throw new Error(`${file} has no function ${name}`);

  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const readNumbers = async () => ((await lines.next()).value ?? process.exit()).split(" ").map(Number);
  const readIndex = () => readNumbers().then(([row, column]) => 3 * row + column);
  const board = Array.from({ length: 9 }, (_, index) => freeCell(index));
  const marks = ["X", "O"];
  const play = (index) => {
    board[index] = marks[0];
    marks.reverse();
  };
  for (;;) {
    const last = await readIndex(); // below 0 if we open
    const legal = [];
    for (let [count] = await readNumbers(); count > 0; count--) legal.push(await readIndex());
    if (last >= 0) play(last);
    // A list of one is the arena's opening. The function gets a copy, which it may change.
    const answer = legal.length === 1 ? legal[0] : await chooseMove([...board], marks[0]);
    const index = answer?.index ?? answer;
    if (!(index in board)) throw new Error(`${name} returned ${JSON.stringify(answer)}, not an index from 0 to 8`);
    play(index);
    process.stdout.write(`${Math.floor(index / 3)} ${index % 3}\n`);
  }
}

main().catch((error) => {
  console.error(String(error));
  process.exit(1);
});
