// Each check that a file's structure must pass, one fault at a time. The checksum is right in all of them.
import { ecs } from 'creator-ecs';
import { loadReplay, saveReplay, Timeline } from 'creator-ecs/save';
import { named } from 'creator-ecs/schema';
import { refusal } from './fixtures';
import { sealed } from './sealing';
import { BYTES, columnOf, groupOf, list, outcomeOf, tableOf, TEXT, withBody, withJson } from './small-save';

@named('Villain')
export class Villain extends ecs.Entity {}

type Case = [problem: string, edit: (file: any) => unknown];

function expectDamaged(data: Uint8Array | string, problem: string) {
    const outcome = outcomeOf(data);
    expect(outcome).toContain('[SAVE_DAMAGED] load(): the file is damaged: ');
    expect(outcome).toContain(problem);
}

const systemOf = (file: any) => groupOf(file, 'Health').systems[0];

test('the save that the cases start from is sound', () => {
    expect([withBody(() => {}), withJson(() => {})].map((data) => outcomeOf(data))).toEqual([
        'accepted',
        'accepted',
    ]);
});

describe.each([
    ['bytes', withBody],
    ['JSON', withJson],
])('as %s', (_, edited) => {
    test.each<Case>([
        ['"frame" must be a whole number from 0 up, but is -1', (f) => (f.frame = -1)],
        ['"frame" must be a whole number', (f) => (f.frame = 2 ** 53)],
        ['"nextId" must be a whole number from 1 up, but is 0', (f) => (f.nextId = 0)],
        ['"versions" must be an object, but is an array', (f) => (f.versions = [])],
        ['the version of "Health" must be a whole number', (f) => (f.versions = { Health: 0.5 })],
        ['"groups" must be an array, but is null', (f) => (f.groups = null)],
        ['each of "groups" must be an object, but is 1', (f) => f.groups.push(1)],
        ['"match" must be an array', (f) => (f.groups[0].match = 'allOf')],
        ['a rule must be an array', (f) => (f.groups[0].match = ['allOf'])],
        ['the kind of a rule must be one of allOf, anyOf, ', (f) => (f.groups[0].match = [['someOf']])],
        ['a type in a rule must be a name, but is 3', (f) => f.groups[0].match[0].push(3)],
        ['one of its groups can never match', (f) => groupOf(f, 'Hit').match.push(['excludeOf', 'Hit'])],
        ['"order" must be', (f) => (f.groups[0].order = 1)],
        ['"events" must be an object', (f) => (groupOf(f, 'Hit').events = null)],
        ['"arrivals" must be', (f) => (groupOf(f, 'Hit').events.arrivals = 1)],
        [
            '"seenByDeparted" must be a whole number from 0 up, but is missing',
            (f) => delete groupOf(f, 'Hit').events.seenByDeparted,
        ],
        ['"systems" must be an array', (f) => (f.groups[0].systems = {})],
        ['the kind of a system must be one of', (f) => (systemOf(f).kind = 'execute')],
        ['the name of a system must be a string', (f) => (systemOf(f).name = 1)],
        ['"seen" must be a whole number', (f) => (systemOf(f).seen = -1)],
        ['"started" must be one of true, false', (f) => (systemOf(f).started = 1)],
        ['"changed" must be', (f) => (systemOf(f).changed = 1)],
        ['"exits" must be an array', (f) => (systemOf(f).exits = 1)],
        ['the id of an exit must be a whole number from 1 up', (f) => (systemOf(f).exits = [0])],
        ['the class of an exit must be a name', (f) => (systemOf(f).exits = [[2, 1]])],
        ['the group allOf(Health) names entity 7, which never was', (f) => (systemOf(f).exits = [7])],
    ])('%s', (problem, edit) => expectDamaged(edited(edit), problem));

    test.each<Case>([
        ['the key "extra" in the file', (f) => (f.extra = 1)],
        ['the key "extra" in a group', (f) => (f.groups[0].extra = 1)],
        ['the key "extra" in "events"', (f) => (groupOf(f, 'Hit').events.extra = 1)],
        ['the key "extra" in a system', (f) => (systemOf(f).extra = 1)],
        ['the entity class "Ghost"', (f) => (systemOf(f).exits = [[2, 'Ghost']])],
        ['the entity class "Dice"', (f) => (systemOf(f).exits = [[2, 'Dice']])],
    ])('%s is unknown', (what, edit) => {
        expect(outcomeOf(edited(edit))).toContain(`[SAVE_UNKNOWN_NAME] load(): the file has ${what}, which`);
    });
});

describe('only as bytes', () => {
    const aim = (body: any) => columnOf(body, 'Target', 'aim');

    test.each<Case>([
        ['slot 0 is not empty', (b) => (b.ids = list(2, 1, 0, 3, 4, 5, 6))],
        ['7 is no id below the id counter, 7', (b) => (b.ids = list(0, 1, 0, 3, 4, 5, 7))],
        ['-1 is no id', (b) => (b.ids = list(0, -1, 0, 3, 4, 5, 6))],
        ['1.5 is no id', (b) => (b.ids = list(0, 1.5, 0, 3, 4, 5, 6))],
        ['it has entity 1 twice', (b) => (b.ids = list(0, 1, 0, 1, 4, 5, 6))],
        ['it has entity 6 twice', (b) => (b.ids = list(0, 6, 0, 3, 4, 5, 6))],
        ['slot 0 cannot be free', (b) => (b.free = list(2, 0))],
        ['slot 3 cannot be free', (b) => (b.free = list(2, 3))],
        ['slot 7 cannot be free', (b) => (b.free = list(2, 7))],
        ['slot 2 cannot be free', (b) => (b.free = list(2, 2))],
        ['slot 2 is neither used nor free', (b) => (b.free = list())],
        ['"ids" must be a list of numbers, but is an array', (b) => (b.ids = [0, 1])],
        ['"free" must be a list of numbers, but is missing', (b) => delete b.free],
        ['"free" must be a list of numbers', (b) => (b.free = Uint8Array.of())],
        ['"free" must be a list of numbers', (b) => (b.free = Uint8Array.of(8, 2))],
        ['"free" must be a list of numbers', (b) => (b.free = Uint8Array.of(2, 2, 0, 0))],
        ['"free" must be a list of numbers', (b) => (b.free = Uint8Array.of(16, 0, 0, 0, 0))],
        ['"free" must be a list of numbers', (b) => (b.free = Uint8Array.of(16 + 6, ...Array(12).fill(0)))],
        ['each of "tables" must be an object', (b) => b.tables.push([])],
        ['the role of a table must be one of', (b) => (b.tables[0].role = 'system')],
        ['the name of a table must be a name', (b) => (b.tables[0].name = '__proto__')],
        ['"slots" must be a list', (b) => (b.tables[0].slots = 1)],
        ['"columns" must be an array', (b) => (b.tables[0].columns = 1)],
        ['a column must be an array', (b) => b.tables[0].columns.push(1)],
        ['the name of a column must be a name', (b) => (aim(b)[0] = 1)],
        ['the form of a column must be one of', (b) => (aim(b)[1] = 'matrix')],
        ['a column of the form number has 2 lists', (b) => (aim(b)[1] = 'number')],
        ['a column of the form vector has 1 lists', (b) => aim(b).pop()],
        ['a column of the form vector has 5 lists', (b) => aim(b).push(list(0), list(0), list(0))],
        ['the values of a column must be a list', (b) => (aim(b)[2] = [0])],
        ['the values of a column must be an array', (b) => aim(b).splice(1, 3, 'value', 1)],
        ['the field "aim" of "Target" has the wrong number of values', (b) => (aim(b)[3] = list(0, 0))],
        ['"aim" of "Target" has the wrong number', (b) => aim(b).splice(1, 3, 'value', [])],
        ['"Health" lists slot 2, where no entity is', (b) => (tableOf(b, 'Health').slots = list(1, 2))],
        ['"Health" lists slot 3.5, where no entity is', (b) => (tableOf(b, 'Health').slots = list(1, 3.5))],
        ['"Health" lists slot 7, where no entity is', (b) => (tableOf(b, 'Health').slots = list(1, 7))],
        ['the rows of "Health" are out of order', (b) => (tableOf(b, 'Health').slots = list(3, 1))],
        ['the rows of "Health" are out of order', (b) => (tableOf(b, 'Health').slots = list(3, 3))],
        ['it has "Health" twice', (b) => b.tables.push(tableOf(b, 'Health'))],
        [
            'the entity in slot 1 has two classes',
            (b) => b.tables.push({ role: 'entity', name: 'Villain', slots: list(1) }),
        ],
        [
            '"Health" is both attached and set aside in slot 3',
            (b) => (b.tables.reverse(), (tableOf(b, 'Health', 'aside').slots = list(3))),
        ],
        ['"singletons" must be an array', (b) => (b.singletons = {})],
        ['the name of a singleton must be a name', (b) => delete b.singletons[0].name],
        ['the slot of a singleton must be a whole number', (b) => (b.singletons[0].slot = '1')],
        ['the singleton "Health" is on no entity', (b) => (b.singletons[0].slot = 2)],
        ['allOf(Hit) lists too many entities', (b) => (groupOf(b, 'Hit').order = list(...Array(7).fill(5)))],
        ['allOf(Health) lists slot 2', (b) => (systemOf(b).changed = list(2))],
        ['has the wrong number of arrivals', (b) => (groupOf(b, 'Hit').events.arrivals = list(2))],
    ])('%s', (problem, edit) => expectDamaged(withBody(edit), problem));

    test.each([
        ['the body must be an object, but is an array', '90'],
        ['its body ends in the middle of a value', ''],
        ['its body ends in the middle of a value', '81a161'],
        ['its body is no valid MessagePack (', '81a161c1'],
    ])('%s', (problem, body) => expectDamaged(sealed(Buffer.from(body, 'hex')), problem));

    test('version 0', () => expectDamaged(sealed(BYTES.subarray(16), [83, 0, 0, 0]), 'it states version 0'));

    test.each<[string, (body: any) => unknown]>([
        ['entity 3: Health.hp', (b) => (columnOf(b, 'Health', 'hp')[2] = list(1, 0.5))],
        ['entity 1: Health.hp', (b) => (columnOf(b, 'Health', 'hp')[2] = list(2 ** 31, 0))],
        ['entity 1: Health.team', (b) => (columnOf(b, 'Health', 'team')[2] = list(2, 1))],
        ['entity 1: Health.shielded', (b) => (columnOf(b, 'Health', 'shielded')[1] = 'number')],
        ['entity 1: Target.of', (b) => (columnOf(b, 'Target', 'of')[2] = list(-3))],
    ])('a value that does not fit %s is named', (place, edit) => {
        expect(outcomeOf(withBody(edit))).toContain(`[INVALID_VALUE] load(): ${place}`);
    });
});

describe('only as JSON', () => {
    test.each<Case>([
        ['"version" must be a whole number from 0 up, but is missing', (f) => delete f.version],
        ['"oldestReader" must be a whole number', (f) => (f.oldestReader = '1')],
        ['"entities" must be an array', (f) => (f.entities = {})],
        ['"freeSlots" must be an array', (f) => (f.freeSlots = 2)],
        ['"singletons" must be an object', (f) => (f.singletons = [])],
        ['"resources" must be an object', (f) => (f.resources = [])],
        ['the id of an entity must be a whole number from 1 up', (f) => (f.entities[0].id = 0)],
        ['"class" must be a name, but is missing', (f) => delete f.entities[0].class],
        ['the fields of "Hero" must be an object', (f) => (f.entities[0].fields = 1)],
        ['"components" must be an object', (f) => (f.entities[0].components = [])],
        ['"setAside" must be an object', (f) => (f.entities[0].setAside = [])],
        ['a key of "resources" must be a name', (f) => (f.resources = JSON.parse('{"__proto__":{}}'))],
        ['a field of "Dice" must be a name', (f) => (f.resources.Dice = JSON.parse('{"__proto__":{}}'))],
        ['an id in "order" must be a whole number', (f) => f.groups[0].order.push('1')],
        ['each of "arrivals" must be a whole number', (f) => (groupOf(f, 'Hit').events.arrivals[0] = 0.5)],
    ])('%s', (problem, edit) => expectDamaged(withJson(edit), problem));

    test('a syntax error is damage where every bracket is closed, and otherwise a cut', () => {
        for (const text of [TEXT.replace('"frame":', '"frame"'), '{"a":["{[\\"{"],}'])
            expect(outcomeOf(text)).toMatch(/^\[SAVE_DAMAGED\] load\(\): the file, line \d, is not JSON: /);
        for (const text of ['{"a":["}]\\"}"]', '{"a":"}', '{"a":[{}'])
            expect(outcomeOf(text)).toContain(
                '[SAVE_CUT_SHORT] load(): the file is cut short: its JSON is not closed',
            );
    });

    test.each<Case>([
        ['the key "extra" in an entity', (f) => (f.entities[0].extra = 1)],
        ['the entity class "Ghost"', (f) => (f.entities[0].class = 'Ghost')],
        ['the resource "Ghost"', (f) => (f.resources.Ghost = {})],
        ['the resource "Hero"', (f) => (f.resources.Hero = {})],
        ['the component or tag "Dice"', (f) => (f.entities[0].components.Dice = {})],
    ])('%s is unknown', (what, edit) => {
        expect(outcomeOf(withJson(edit))).toContain(
            `[SAVE_UNKNOWN_NAME] load(): the file has ${what}, which`,
        );
    });
});

test('a file of another kind is refused with the call that reads it', () => {
    const replay = saveReplay(new Timeline(new ecs.World(), () => {}));
    const asReplay = (data: Uint8Array) => refusal(() => loadReplay(new ecs.World(), data, () => {}));
    expect(outcomeOf(replay)).toMatch(/NOT_A_SAVE.*no save but a replay: use loadReplay\(\)/);
    expect(asReplay(BYTES)).toMatch(/NOT_A_SAVE.*no replay but a save: use load\(\)/);
    expect(asReplay(Buffer.from(TEXT))).toMatch(/NOT_A_SAVE.*does not start with "CECS"/);
    expect(outcomeOf(withBody(() => {}, [88, 1, 1, 0]))).toMatch(/NOT_A_SAVE.*another kind of file/);
    expect(outcomeOf(Buffer.from('x{}'))).toMatch(/NOT_A_SAVE.*neither "CECS" nor/);
});

test('a binary file that is cut at any point says so', () => {
    for (let size = 0; size < BYTES.length; size += size < 20 ? 1 : 37)
        expect(outcomeOf(BYTES.slice(0, size))).toContain(`cut short: it has ${size} bytes`);
});
