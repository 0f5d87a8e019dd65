// The peer for table rolls: 100,000 lines from the grammar that tests/bench/run writes.
const tracery = require("tracery-grammar");

const grammar = tracery.createGrammar(require("./grammar.json"));
const lines = Array.from({ length: 100000 }, () => grammar.flatten("#top#"));
process.stdout.write(lines.join("\n") + "\n");
