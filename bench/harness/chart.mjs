import { columnsOf } from './format.mjs';

const PANEL = 520;
const LABEL = 220;
const BAR = 215;
const ROW = 19;
const HEAD = 48;
const MARGIN = 16;

const escape = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const text = (x, y, content, style = '') => `<text x="${x}" y="${y}" ${style}>${escape(content)}</text>`;

function colourOf(contender) {
    if (contender.startsWith('creator-ecs')) return '#1769d2';
    return contender.startsWith('hand-written') ? '#d5d9df' : '#8a93a0';
}

/** Frame times are drawn as speeds: on a scale of time, the slowest peer would flatten every other bar. */
function panelsOf({ spec, mode, results }) {
    const [{ key, label, format }] = columnsOf(spec);
    const asSpeed = key === 'median';
    const measured = results.filter((result) => result.metrics?.[key] !== undefined);
    const bar = (result, name) => ({
        name,
        colour: colourOf(result.contender),
        size: asSpeed ? 1 / result.metrics[key] : Math.max(0, result.metrics[key]),
        value: format(result.metrics[key]),
    });
    const subtitle = asSpeed ? 'Speed: longer is faster. Labels give the median frame.' : label;
    return [...new Set(measured.map((result) => result.variant))].map((variant) => ({
        title: [spec.name, mode, ...(spec.variants ? [variant] : [])].join(', '),
        subtitle,
        bars: measured.filter((r) => r.variant === variant).map((r) => bar(r, r.contender)),
        // Variants share a scale, so that they can be compared by eye.
        longest: Math.max(...measured.map((result) => bar(result).size)) || 1,
    }));
}

function draw({ title, subtitle, bars, longest }, x, y) {
    const rows = bars.map(({ name, colour, size, value }, i) => {
        const top = HEAD + i * ROW;
        const width = Math.max(1, Math.round((size / longest) * BAR));
        return (
            text(LABEL - 8, top + 11, name, 'text-anchor="end"') +
            `<rect x="${LABEL}" y="${top}" width="${width}" height="14" fill="${colour}"/>` +
            text(LABEL + width + 6, top + 11, value)
        );
    });
    const head =
        text(0, 18, title, 'font-size="14" font-weight="bold"') + text(0, 36, subtitle, 'fill="#59636e"');
    return `<g transform="translate(${x} ${y})">${head}\n${rows.join('\n')}</g>`;
}

/** One panel of bars for each case, mode and variant, two to a row. */
export function chart(groups) {
    const panels = groups.flatMap(panelsOf);
    const drawn = [];
    let y = MARGIN;
    for (let i = 0; i < panels.length; i += 2) {
        const pair = panels.slice(i, i + 2);
        pair.forEach((panel, column) => drawn.push(draw(panel, MARGIN + column * PANEL, y)));
        y += HEAD + Math.max(...pair.map(({ bars }) => bars.length)) * ROW + MARGIN;
    }
    const width = 2 * MARGIN + Math.min(panels.length, 2) * PANEL;
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y}" viewBox="0 0 ${width} ${y}" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>Benchmark results</title>
<rect width="100%" height="100%" fill="#fff"/>
${drawn.join('\n')}
</svg>
`;
}
