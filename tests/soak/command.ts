import { parseArgs } from 'node:util';

/** A flag that takes a whole number. */
export interface Flag {
    meaning: string;
    default: number;
    min: number;
    max?: number;
}

/** Reads the command line. It ends the process after `--help`, and with code 2 after a bad flag. */
export function readFlags<K extends string>(script: string, flags: Record<K, Flag>): Record<K, number> {
    const entries = Object.entries<Flag>(flags);
    const usage = [
        `Usage: npm run ${script} -- [flags]`,
        ...entries.map(
            ([name, flag]) => `  ${`--${name} N`.padEnd(18)}${flag.meaning} (default ${flag.default})`,
        ),
    ].join('\n');
    try {
        const options = Object.fromEntries(entries.map(([name]) => [name, { type: 'string' as const }]));
        const { values } = parseArgs({ options: { ...options, help: { type: 'boolean' } } });
        if (values.help) {
            console.log(usage);
            process.exit(0);
        }
        const numbers = entries.map(([name, flag]) => [name, valueOf(name, flag, values[name])]);
        return Object.fromEntries(numbers);
    } catch (error) {
        console.error(`${error.message}\n\n${usage}`);
        process.exit(2);
    }
}

function valueOf(name: string, flag: Flag, text = String(flag.default)): number {
    const { min, max = 2 ** 31 - 1 } = flag;
    if (/^\d+$/.test(text) && +text >= min && +text <= max) return +text;
    throw new RangeError(`--${name} takes a whole number from ${min} to ${max}, not "${text}".`);
}

/** A number for people: with separators, and rounded. */
export const show = (value: number): string => Math.round(value).toLocaleString('en-US');

/** Prints one line of a table. Rows come out as the run goes on, so the widths are fixed. */
export function printRow(label: string, cells: string[]): void {
    console.log(label.padEnd(22) + cells.map((cell) => cell.padStart(12)).join(''));
}

/** Says what is wrong, and makes the command end with code 1. */
export function fail(problem: string): void {
    console.error(`FAILED: ${problem}`);
    process.exitCode = 1;
}
