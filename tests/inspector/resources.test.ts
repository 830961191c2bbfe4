import { ecs } from 'creator-ecs';
import { TimeGroup } from 'creator-ecs/gameplay';
import { Inspection } from 'creator-ecs/inspector';
import { field, named } from 'creator-ecs/schema';

const Minified = class e {
    left = 1;
};

@named('Waves')
class Waves {
    @field.u8 number = 1;
    timer = new Minified();
}

class Machinery {}

class Idle extends ecs.CustomSystem {
    run() {}
}

let world: ecs.World;
let inspection: Inspection;
beforeEach(() => (inspection = new Inspection((world = new ecs.World()))));

const shown = (...path: string[]) =>
    inspection.fields('resources', path).fields.map((each) => `${each.key}: ${each.text}`);

test('the named resources are listed, read and edited, and reading makes none', () => {
    expect([shown('Waves'), inspection.resources()]).toEqual([[], []]);
    expect(() => inspection.edit('resources', ['Waves', 'number'], '2')).toThrow('NO_SUCH_FIELD');
    world.resource(Machinery);
    const waves = world.resource(Waves);
    inspection.edit('resources', ['Waves', 'number'], '7');
    expect(() => inspection.edit('resources', ['Waves', 'number'], '300')).toThrow('INVALID_VALUE');
    expect([inspection.resources(), waves.number]).toEqual([['Waves'], 7]);
    expect(shown('Waves')).toEqual(['number: 7', 'timer: {left: 1}']);
});

test('one that is saved through a copy shows its present state, and refuses an edit that would be lost', () => {
    const root = new ecs.RootSystem(world).add(new TimeGroup('play').add(new Idle()));
    const path = ['ecs.Clocks', 'clocks', 'play'];
    for (const tick of [1, 2]) {
        root.execute(0.5);
        expect(shown(...path)).toContain(`tick: ${tick}`);
    }
    expect(shown('ecs.Clocks')).toEqual(['clocks: Map(1)']);
    expect(inspection.fields('resources', path).fields.filter((each) => each.input !== null)).toEqual([]);
    expect(() => inspection.edit('resources', [...path, 'tick'], '9')).toThrow('READ_ONLY_FIELD');
});
