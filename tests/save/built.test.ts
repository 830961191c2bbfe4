import { readFileSync } from 'node:fs';
import path from 'node:path';
import { bareRealm, builtPackage, requireIn } from '../support/built-package';
import { ROOT } from '../support/commands';

test('the built package saves and loads where there is no eval, TextEncoder, btoa or console', () => {
    const require = requireIn(bareRealm());
    const { ecs } = require('creator-ecs');
    const { defineFields, field } = require('creator-ecs/schema');
    const { checksum, load, save, saveJson, SaveSlots } = require('creator-ecs/save');
    class Note {
        text = '';
    }
    defineFields(ecs.register('Note')(Note), { text: field.string });
    const text = '存档 😀'.repeat(100);
    ecs.createEntityWithComp(Note).text = text;
    const entries = new Map();
    const slots = new SaveSlots({
        getItem: entries.get.bind(entries),
        setItem: entries.set.bind(entries),
        removeItem() {},
    });
    slots.write('auto', save(ecs.defaultWorld));
    for (const data of [
        slots.read('auto'),
        saveJson(ecs.defaultWorld),
        Buffer.from(save(ecs.defaultWorld)),
    ]) {
        const world = new ecs.World();
        load(world, data);
        expect([world.getSingleton(Note).text, checksum(world)]).toEqual([text, checksum(ecs.defaultWorld)]);
    }
}, 300_000);

test('neither saving nor the inspector brings the other along', () => {
    const codeOf = (feature: string) =>
        builtPackage()
            .find((entry) => entry.feature === feature)!
            .esm.map((file) => readFileSync(path.join(ROOT, file), 'utf8'))
            .join('\n');
    const marksOf = (feature: string) =>
        ['SAVE_CUT_SHORT', 'Play from here'].filter((mark) => codeOf(feature).includes(mark));
    expect(['save', 'inspector', 'inspector/saves'].map(marksOf)).toEqual([
        ['SAVE_CUT_SHORT'],
        [],
        ['SAVE_CUT_SHORT', 'Play from here'],
    ]);
}, 300_000);
