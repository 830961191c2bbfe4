import { mkdir, writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { chart } from './chart.mjs';
import { columnsOf, number } from './format.mjs';

/** A Markdown table, padded so that it reads in a terminal too. */
function table(rows) {
    const widths = rows[0].map((_, i) => Math.max(3, ...rows.map((row) => row[i].length)));
    const line = (row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |\n`;
    return [rows[0], widths.map((width) => '-'.repeat(width)), ...rows.slice(1)].map(line).join('');
}

export function groupTable({ spec, mode, engine, results, failed }) {
    const columns = columnsOf(spec);
    const noteOf = (result) => (result.error ? 'failed' : (result.unavailable ?? result.note ?? ''));
    const hasNotes = results.some(noteOf);
    const row = (name, variant, cells, note) => [
        name,
        ...(spec.variants ? [variant] : []),
        ...cells,
        ...(hasNotes ? [note] : []),
    ];
    const labels = columns.map(({ label }) => label);
    const rows = results.map((result) => {
        const cells = columns.map(({ key, format }) =>
            result.metrics?.[key] === undefined ? '' : format(result.metrics[key]),
        );
        return row(result.contender, result.variant, cells, noteOf(result));
    });
    const heading = `### ${spec.name}, ${mode} (${engine})${failed ? ': FAILED' : ''}`;
    return `${heading}\n\n${table([row('Library', 'Variant', labels, 'Note'), ...rows])}`;
}

export function goalTable(goals) {
    const count = (verdict) => goals.filter((goal) => goal.verdict === verdict).length;
    const rows = goals
        .filter((goal) => goal.verdict !== 'not run')
        .map(({ label, atLeast, atMost, unit = '', value, verdict }) => [
            label,
            atLeast === undefined ? `≤ ${number(atMost)}${unit}` : `≥ ${number(atLeast)}${unit}`,
            number(Math.round(value * 1000) / 1000) + unit,
            verdict === 'met' ? 'met' : 'MISSED',
        ]);
    const summary = `## Goals\n\n${count('met')} met, ${count('missed')} missed, ${count('not run')} not run.\n`;
    return rows.length > 0
        ? `${summary}\n${table([['Goal', 'Target', 'Measured', 'Verdict'], ...rows])}`
        : summary;
}

export async function writeReport({ groups, goals, failures, seconds, budget }, folder) {
    const machine = `${cpus().length} × ${cpus()[0]?.model.trim()}, ${process.platform} ${process.arch}`;
    const date = new Date().toISOString();
    const parts = [`# Benchmark results\n\n${date}, ${machine}. Budget ${budget} ms, ${seconds} s in all.\n`];
    if (failures.length > 0) parts.push(`## Failures\n\n\`\`\`text\n${failures.join('\n')}\n\`\`\`\n`);
    parts.push(goalTable(goals), '![Chart of the results](chart.svg)\n');
    for (const suite of new Set(groups.map((group) => group.suite))) {
        parts.push(`## ${suite.title}\n\n${suite.description}\n`);
        parts.push(...groups.filter((group) => group.suite === suite).map(groupTable));
    }
    const results = groups.flatMap(({ suite, spec, mode, engine, results }) =>
        results.map((result) => ({ suite: suite.name, case: spec.name, mode, engine, ...result })),
    );
    const json = JSON.stringify({ date, machine, budget, seconds, failures, goals, results }, null, 2);

    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'results.md'), parts.join('\n'));
    await writeFile(join(folder, 'results.json'), `${json}\n`);
    await writeFile(join(folder, 'chart.svg'), chart(groups.filter((group) => !group.failed)));
}
