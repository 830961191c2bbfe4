// Ends a mutant's endless loop by an exception, which costs far less than replacing the thread.
const { parse } = require('acorn');
const { cpuMs } = require('./cpu.cjs');

const TURNS_PER_CHECK = 100_000;

/** The code with a call of `__guard.turn()` at the start of each loop's body. */
function guardLoops(code) {
    const insertions = [];
    (function visit(node) {
        if (/^(For|While|DoWhile)Statement$/.test(node.type))
            insertions.push([node.body.start, '{__guard.turn();'], [node.body.end, '}']);
        for (const child of Object.values(node))
            if (typeof child === 'object' && child !== null) visit(child);
    })(parse(code, { ecmaVersion: 'latest' }));
    for (const [at, text] of insertions.sort((a, b) => b[0] - a[0]))
        code = code.slice(0, at) + text + code.slice(at);
    return code;
}

class LoopGuard {
    isTripped = false;
    #turns = 0;
    #deadline;

    constructor(limitMs) {
        this.limitMs = limitMs;
        this.restart();
    }

    restart() {
        this.#deadline = cpuMs() + this.limitMs;
    }

    turn() {
        if (++this.#turns < TURNS_PER_CHECK) return;
        this.isTripped = cpuMs() > this.#deadline;
        if (this.isTripped) throw new Error('Over the limit of CPU time');
        this.#turns = 0;
    }
}

module.exports = { guardLoops, LoopGuard };
