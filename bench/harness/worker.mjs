import { pathToFileURL } from 'node:url';
import * as probes from './node-probes.mjs';
import { Session, answer } from './session.mjs';

const [file, name] = process.argv.slice(2);
const loaded = import(pathToFileURL(file)).then(({ default: suite }) => {
    const spec = suite.cases.find((candidate) => candidate.name === name);
    return new Session(spec, probes);
});

process.on('message', async ([method, argument]) =>
    process.send(await answer(await loaded, method, argument)),
);
process.on('disconnect', () => process.exit());
