// Who keeps a name when two types want it.
import { ecs } from 'creator-ecs';
import { A } from './support/components';
import { expectRefusal } from './support/errors';
import { spawn } from './support/stage';

afterEach(() => ecs.allowRedefinition(false));

const tagCalled = (name: string): number => ecs.registerTag()(Object.assign(class {}, { [name]: 0 }))[name];

it.each(['reset', '$anything'])('the name %s is kept for entities', (name) => {
    expectRefusal(() => ecs.register(name)(class {}), 'NAME_TAKEN', 'a member of Entity');
});

it('tags of one name are numbered, and the name stays with the first', () => {
    const tags = [1, 2, 3].map(() => tagCalled('Twin'));
    expect(tags.map((tag) => ecs.typeOf(tag).name)).toEqual(['Twin', 'Twin#2', 'Twin#3']);
    expect(ecs.findType('Twin').handle).toBe(tags[0]);
});

it('a static function of a class of tags stays a function', () => {
    const Moods = ecs.registerTag()(Object.assign(class {}, { Calm: 0, pick: () => 'calm' }));
    expect(Moods.pick()).toBe('calm');
});

describe('once redefinition is allowed', () => {
    beforeEach(() => ecs.allowRedefinition());

    it('a class may be registered again under its own name, and under no other', () => {
        const id = A.tid;
        ecs.register('Alpha')(A);
        expect(A.tid).toBe(id);
        expectRefusal(() => ecs.register('Other')(A), 'ALREADY_REGISTERED', 'register(): "Alpha"');
    });

    it('only the latest class of a name is listed', () => {
        const [, latest] = [1, 2].map(() => ecs.register('Again')(class {}));
        const listed = ecs.registeredTypes().filter((type) => type.name === 'Again');
        expect(listed.map((type) => type.ctor === latest)).toEqual([true]);
    });

    it("a tag does not take a component's accessor", () => {
        expect(ecs.typeOf(tagCalled('Alpha')).name).toBe('Alpha#2');
        expect(spawn('a', A).Alpha).toBeInstanceOf(A);
    });

    it("a tag that is named like a member of entities does not free that member's name", () => {
        tagCalled('destroy');
        expectRefusal(() => ecs.register('destroy')(class {}), 'NAME_TAKEN');
    });
});
