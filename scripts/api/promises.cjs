// What users rely on besides the declarations. Each report is read off the built package.
const { execFileSync } = require('node:child_process');
const { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const vm = require('node:vm');
const { CLI, SCRIPT, SCRIPT_ALL } = require('../lib/entries.cjs');

const section = (title, lines) => `## ${title}\n\n\`\`\`text\n${lines.join('\n')}\n\`\`\`\n`;
const page = (title, ...sections) => [`# ${title}\n`, 'Written by `npm run api`.\n', ...sections].join('\n');

/** Every way through a value of the `exports` map, as its keys and then its file. */
const routes = (value) =>
    typeof value === 'string'
        ? [value]
        : Object.entries(value).flatMap(([key, next]) => routes(next).map((rest) => `${key} ${rest}`));

/** The globals that a script defines, and the entry points in them, which are objects with no prototype. */
function globalsOf(code) {
    const realm = vm.createContext({});
    vm.runInContext(code, realm);
    const isEntry = (value) => typeof value === 'object' && value !== null && !Object.getPrototypeOf(value);
    const under = (name, holder) => [
        name,
        ...Object.keys(holder)
            .filter((key) => isEntry(holder[key]))
            .flatMap((key) => under(`${name}.${key}`, holder[key])),
    ];
    return Object.keys(realm)
        .flatMap((name) => under(name, realm[name]))
        .sort();
}

const PROJECTS = {
    2.4: ['project.json', { engine: 'cocos-creator-js', version: '2.4.13' }],
    3.8: ['package.json', { creator: { version: '3.8.5' } }],
};

/** The UUID of each asset that `init` gives a project with every feature. */
function assetsOf(cli, [manifest, fields]) {
    const project = mkdtempSync(path.join(tmpdir(), 'creator-ecs-api-'));
    try {
        mkdirSync(path.join(project, 'assets'));
        writeFileSync(path.join(project, manifest), JSON.stringify(fields));
        cli('init', project, '--features', 'all');
        return readdirSync(project, { recursive: true })
            .map((file) => file.replaceAll('\\', '/'))
            .filter((file) => file.endsWith('.meta'))
            .sort()
            .map((meta) => `${JSON.parse(readFileSync(path.join(project, meta))).uuid} ${meta.slice(0, -5)}`);
    } finally {
        rmSync(project, { recursive: true, force: true });
    }
}

/** The reports on the built package at `root`, by file name. */
function otherPromises(root) {
    const read = (file) => readFileSync(path.join(root, file), 'utf8');
    const cli = (...args) =>
        execFileSync(process.execPath, [path.join(root, CLI.file), ...args], { encoding: 'utf8' });
    const { exports, bin, unpkg, jsdelivr, peerDependencies } = JSON.parse(read('package.json'));
    // tests/docs keeps this page equal to what the source throws.
    const codes = read('docs/errors.md').match(/(?<=^\| *`)[A-Z][A-Z\d_]+(?=`)/gm);
    return new Map([
        [
            'package.api.md',
            page(
                'The package',
                section('package.json', routes({ exports, bin, unpkg, jsdelivr, peerDependencies })),
                ...[SCRIPT, SCRIPT_ALL].map((file) => section(`Globals of ${file}`, globalsOf(read(file)))),
            ),
        ],
        [
            'command-line.api.md',
            page(
                'The command line',
                section('Commands and flags', [cli('--help').trimEnd()]),
                ...Object.entries(PROJECTS).map(([version, project]) =>
                    section(`What init gives a ${version} project`, assetsOf(cli, project)),
                ),
            ),
        ],
        ['error-codes.api.md', page('Errors', section('Values of `EcsError.code`', codes.sort()))],
    ]);
}

module.exports = { otherPromises };
