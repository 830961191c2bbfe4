// Serves each samples/<name>/browser/ that has index.html and main.ts: node scripts/demo.mjs [--port N]
// A page loads its script as `main.js`, which is bundled afresh at each reload. Where the folder has a
// server.ts, its `attach(httpServer)` is called too.
import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import Module from 'node:module';
import path from 'node:path';
import { sourceBundleOptions } from './lib/bundle.cjs';
import { ROOT } from './lib/entries.cjs';
import { ensureInstalled } from './lib/install.cjs';

const HOST = '127.0.0.1';
const DEFAULT_PORT = 7460;
const HEADERS = {
    'content-type': 'text/plain',
    'cache-control': 'no-store',
    // Isolation takes the step of the profiler's clock from 100 µs to 5 µs.
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
};
const TYPES = {
    '.html': 'text/html; charset=utf-8',
    '.css': 'text/css; charset=utf-8',
    '.js': 'text/javascript; charset=utf-8',
    '.json': 'application/json',
    '.png': 'image/png',
    '.svg': 'image/svg+xml',
};

const args = process.argv.slice(2);
const [, chosenPort] = /^--port[ =](\d+)$/.exec(args.join(' ')) ?? [];
if (args.length > 0 && !(Number(chosenPort) <= 65535)) {
    console.error('Usage: npm run demo [-- --port N], where N is from 0 (any free port) to 65535.');
    process.exit(2);
}

ensureInstalled();
const esbuild = await import('esbuild');

const folderOf = (name) => path.join(ROOT, 'samples', name, 'browser');
const samples = readdirSync(path.join(ROOT, 'samples')).filter((name) =>
    ['index.html', 'main.ts'].every((file) => existsSync(path.join(folderOf(name), file))),
);

async function bundle(file, options) {
    const { outputFiles } = await esbuild.build({
        ...sourceBundleOptions(),
        entryPoints: [file],
        outdir: path.dirname(file),
        write: false,
        sourcemap: 'inline',
        ...options,
    });
    return outputFiles[0].text;
}

async function attachServer(file, server) {
    const program = new Module(file);
    program.filename = file;
    program.paths = Module._nodeModulePaths(path.dirname(file));
    program._compile(await bundle(file, { platform: 'node', packages: 'external' }), file);
    await program.exports.attach(server);
}

const indexPage = () => `<!doctype html><meta charset="utf-8"><title>creator-ecs samples</title>
<body style="font:18px/1.8 system-ui;background:#10131a;color:#dde3ee;margin:3em"><h1>creator-ecs samples</h1>
${samples.map((name) => `<p><a style="color:#7cb7ff" href="/${name}/">${name}</a>`).join('\n')}`;

/** The status, headers and body for a path. Only files directly in a sample's browser/ folder are served. */
async function answer(pathname) {
    const found = (extension, body) => [200, { 'content-type': TYPES[extension] }, body];
    if (pathname === '/') return found('.html', indexPage());
    if (pathname === '/favicon.ico') return [204, {}, ''];
    const [, name, slash, file] = /^\/([\w-]+)(\/([\w.-]*))?$/.exec(pathname) ?? [];
    if (samples.includes(name)) {
        if (!slash) return [302, { location: `/${name}/` }, ''];
        if (file === 'main.js') return found('.js', await bundle(path.join(folderOf(name), 'main.ts')));
        const source = path.join(folderOf(name), file || 'index.html');
        const extension = path.extname(source);
        if (TYPES[extension] && existsSync(source)) return found(extension, await readFile(source));
    }
    return [404, {}, 'Not found. The samples are listed at /.'];
}

const server = http.createServer(async (request, response) => {
    const [status, headers, body] = await answer(request.url.split('?')[0]).catch((error) => [
        500,
        {},
        error.message,
    ]);
    response.writeHead(status, { ...HEADERS, ...headers });
    response.end(body);
});

for (const name of samples) {
    const file = path.join(folderOf(name), 'server.ts');
    if (existsSync(file)) await attachServer(file, server);
}

server.on('error', (error) => {
    if (error.code === 'EADDRINUSE' && chosenPort === undefined) return server.listen(0, HOST);
    console.error(`The demo cannot listen (${error.message}). Choose another port with --port.`);
    process.exit(1);
});
server.on('listening', () => {
    const address = `http://${HOST}:${server.address().port}/`;
    console.log(
        [`The samples are at ${address}`, ...samples.map((name) => `  ${address}${name}/`)].join('\n'),
    );
});
server.listen(Number(chosenPort ?? DEFAULT_PORT), HOST);
