// The files in golden/ are what version 1 of each format wrote. They must load for good: never regenerate them.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ecs } from 'creator-ecs';
import { checksum, load, loadReplay, save, saveJson, saveReplay, SaveSlots } from 'creator-ecs/save';
import { Everything, Knight, Ledger, newStage, recordStage, Stage, stepStage, Wave } from './golden/stage';

const golden = (name: string) => readFileSync(path.join(__dirname, 'golden', name));
const goldenText = (name: string) => golden(name).toString().replace(/\r\n/g, '\n');

const CHECKSUM = 1968923943;
const LABEL = '第 2 波, 12:03';
const NEXT_FRAME = ['out 1K†,3', 'in 25', 'changed 9', 'alarm 25'];

function expectStage({ world, root, log }: ReturnType<typeof newStage>) {
    const knight = world.getEntityByEid<Knight>(2)!;
    expect([knight.constructor, knight.rank, world.frame, world.activeEntityCount()]).toEqual([
        Knight,
        3,
        2,
        24,
    ]);
    expect(world.getSingleton(Everything)).toBe(knight.get(Everything));
    expect(knight.get(Everything)).toMatchObject({
        byte: -7,
        tiny: 0.5,
        exact: 0.1,
        odd: -0,
        flag: true,
        mood: 'wary',
        text: '骑士 🐎 \ud83d',
        at: { x: 1, y: NaN, z: -Infinity },
        kind: Stage.Asleep,
        notes: { deep: [1, null, Infinity] },
        purse: new Map([['7', 1]]),
        pet: { gold: 9 },
    });
    expect(knight.get(Everything).friends.map((ref) => [ref.eid, ref.get() !== null])).toEqual([
        [3, true],
        [1, false],
    ]);
    expect(world.getEntityByEid(20)!.get(Wave).height).toBe(70020);
    expect(world.resource(Ledger).gold).toBe(2 ** 40);
    expect(checksum(world)).toBe(CHECKSUM);
    root.execute();
    expect(log).toEqual(NEXT_FRAME);
    expect(world.getEntityByEid(3)!.add(Everything).byte).toBe(5);
}

test.each(['save-1.bin', 'save-1.json.txt'])('%s loads', (name) => {
    const stage = newStage();
    load(stage.world, golden(name));
    expectStage(stage);
});

test('replay-1.bin plays back', () => {
    const stage = newStage();
    const { timeline } = loadReplay(stage.world, golden('replay-1.bin'), (tick) =>
        stepStage(stage.root, tick),
    );
    timeline.advance(timeline.end - timeline.start);
    expect([timeline.tick, timeline.desyncTick]).toEqual([12, null]);
    expect(checksum(stage.world)).toBe(CHECKSUM);
});

test('slot-1.txt holds the save', () => {
    const store = {
        getItem: (key: string) => (key === 'creator-ecs:auto:a' ? goldenText('slot-1.txt') : null),
        setItem() {},
        removeItem() {},
    };
    expect(golden('save-1.bin').equals(new SaveSlots(store).read('auto')!)).toBe(true);
    expect(new SaveSlots(store).labelOf('auto')).toBe(LABEL);
});

test('the library still writes version 1 byte for byte', () => {
    const timeline = recordStage();
    const entries = new Map<string, string>();
    const store = {
        getItem: (key: string) => entries.get(key),
        setItem: entries.set.bind(entries),
        removeItem() {},
    };
    new SaveSlots(store).write('auto', save(timeline.world), LABEL);
    expect(Buffer.from(save(timeline.world)).toString('hex')).toBe(golden('save-1.bin').toString('hex'));
    expect(saveJson(timeline.world)).toBe(goldenText('save-1.json.txt'));
    expect(Buffer.from(saveReplay(timeline)).toString('hex')).toBe(golden('replay-1.bin').toString('hex'));
    expect(entries.get('creator-ecs:auto:a')).toBe(goldenText('slot-1.txt'));
});

describe('JSON as people save and edit it', () => {
    const text = () => goldenText('save-1.json.txt');
    const sortKeys = (_: string, value: any) =>
        value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

    test.each<[string, () => string | Uint8Array]>([
        ['with a byte order mark and CRLF', () => Buffer.from('\ufeff' + text().replace(/\n/g, '\r\n'))],
        ['as UTF-16', () => Buffer.from('\ufeff' + text(), 'utf16le')],
        ['as big-endian UTF-16', () => Buffer.from('\ufeff' + text(), 'utf16le').swap16()],
        ['reformatted, with sorted keys', () => JSON.stringify(JSON.parse(text()), sortKeys, '\t')],
    ])('%s', (_, variant) => {
        const stage = newStage();
        load(stage.world, variant());
        expectStage(stage);
    });

    test('with entities deleted and added', () => {
        const file = JSON.parse(text());
        delete file.checksum;
        file.entities.splice(0, 4, { id: 500, components: { Wave: { height: 1 } } });
        const { world, root } = newStage();
        load(world, JSON.stringify(file));
        root.execute();
        const waves = world.query(ecs.allOf(Wave));
        expect([waves.length, waves.at(-1)!.eid, world.createEntity().eid]).toEqual([20, 500, 501]);
    });
});
