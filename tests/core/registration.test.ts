import { ecs } from 'creator-ecs';
import { COMPILERS, freshLibrary, runCompiled } from './support/compile';
import { A, B, defineType, Probe } from './support/components';
import { expectRefusal } from './support/errors';
import { groupOf, matching, runFrames, spawn, world } from './support/stage';

describe('registering', () => {
    it('numbers types from 0 in order, tags included', () => {
        const { ecs } = freshLibrary();
        @ecs.register('One')
        class One extends ecs.Comp {}
        @ecs.registerTag()
        class Tags {
            static X = 0;
            static Y = 0;
        }
        @ecs.register('Two')
        class Two extends ecs.Comp {}
        expect([One.tid, Tags.X, Tags.Y, Two.tid]).toEqual([0, 1, 2, 3]);
        expect([One.compName, Two.compName]).toEqual(['One', 'Two']);
    });

    it.each(COMPILERS)('works in %s', (_name, options) => {
        const game = runCompiled(
            `import { ecs } from 'creator-ecs';
            const ccclass = (name: string) => (target: any, _context?: any) => {
                target.prototype.__classname__ = name;
                return target;
            };
            @ccclass('Inner') @ecs.register('Inner') class Inner extends ecs.Comp { n = 1; reset() {} }
            @ecs.register('Outer') @ccclass('Outer') class Outer extends ecs.Comp { n = 2; reset() {} }
            class Plain { n = 3; }
            ecs.register('Plain')(Plain);
            @ecs.registerTag() class Tags { static Hot = 0; static Cold = 0; }
            const e: any = ecs.createEntityWithComps(Inner, Outer, Plain, Tags.Cold);
            export const result = [e.Inner.n, e.Outer.n, e.Plain.n, e.has(Tags.Hot), e.has(Tags.Cold),
                e.Inner.ent === e, e.Inner instanceof Inner, Outer.tid, Outer.compName];`,
            options,
        );
        expect(game.result).toEqual([1, 2, 3, false, true, true, true, 1, 'Outer']);
    });

    it.each([31, 32, 33, 64, 65])('matches each of %i types exactly', (count) => {
        const { ecs } = freshLibrary();
        const types = Array.from({ length: count }, (_, i) => {
            class Type extends ecs.Comp {}
            ecs.register(`T${i}`)(Type);
            return Type;
        });
        const eids = types.map((type) => ecs.createEntityWithComps(type).eid);
        const found = (matcher: ecs.IMatcher) => ecs.query(matcher).map((entity) => entity.eid);
        types.forEach((type, i) => {
            for (const rule of [ecs.allOf, ecs.anyOf, ecs.onlyOf])
                expect(found(rule(type))).toEqual([eids[i]]);
            for (const rule of [ecs.excludeOf, ecs.notAllOf]) {
                expect(found(rule(type))).toEqual(eids.filter((eid) => eid !== eids[i]));
            }
        });
    });

    it('keeps apart classes that minify to one name', () => {
        expect(A.name).toBe(B.name);
        const entity = spawn('a', A);
        expect([entity.has(A), entity.has(B)]).toEqual([true, false]);
        entity.destroy();
        expectRefusal(() => entity.add(B), 'DEAD_ENTITY', 'Beta');
    });

    it('makes a registered subclass a separate type', () => {
        @ecs.register('Child')
        class Child extends A {}
        const entity = spawn('a', Child);
        expect([Child.compName, A.compName]).toEqual(['Child', 'Alpha']);
        expect([entity.has(Child), entity.has(A), entity.Alpha]).toEqual([true, false, null]);
        expect(entity.add(A)).not.toBe(entity.get(Child));
    });
});

describe('registering late', () => {
    it('reaches live and pooled entities and existing groups', () => {
        const live = spawn('a', A);
        spawn('x', A).destroy();
        runFrames(2);
        const only = world.createGroup(ecs.onlyOf(A));
        const Late = defineType();
        for (const entity of [live, spawn('b', A)]) {
            expect(entity[Late.compName]).toBeNull();
            const late = entity.add(Late);
            expect(entity[Late.compName]).toBe(late);
        }
        expect(only.count).toBe(0);
        expect(matching(ecs.allOf(A, Late))).toBe('ab');
    });

    it('works from inside an observer', () => {
        let Late: typeof Probe;
        groupOf(A).onEnter((entity) => entity.add((Late = defineType())));
        expect(spawn('a', A).get(Late)).toBeInstanceOf(Late);
    });

    it('works for 1,000 types', () => {
        const all = spawn('a');
        const odd = spawn('b');
        const types = Array.from({ length: 1000 }, () => defineType());
        types.forEach((type, i) => {
            all.add(type).value = i;
            if (i % 2) odd.add(type);
        });
        expect(types.map((type) => all[type.compName].value)).toEqual(types.map((_, i) => i));
        expect(types.map((type) => matching(ecs.allOf(type)))).toEqual(
            types.map((_, i) => (i % 2 ? 'ab' : 'a')),
        );
        all.destroy();
        expect(types.filter((type) => all[type.compName] !== null)).toEqual([]);
        expect(matching(ecs.anyOf(...types))).toBe('b');
    });
});

describe('names', () => {
    const members = 'eid add get has remove destroy addTag isAlive world ref replace getOrAdd markChanged';
    const inherited = 'constructor toString valueOf hasOwnProperty __proto__';

    it('refuses a taken name and keeps the first class', () => {
        class Second extends ecs.Comp {}
        expectRefusal(() => ecs.register('Alpha')(Second), 'NAME_TAKEN', 'Alpha', 'allowRedefinition');
        expect(spawn('a', A).Alpha).toBeInstanceOf(A);
        expectRefusal(() => spawn('b', Second), 'UNREGISTERED_TYPE');
    });

    it.each(`${members} ${inherited}`.split(' '))('refuses the member name %s', (name) => {
        expectRefusal(() => defineType(name), 'NAME_TAKEN', name);
    });

    it.each(['', undefined, null, 5])('refuses %p as a name', (name) => {
        expectRefusal(() => ecs.register(name as string)(class {}), 'BAD_ARGUMENT', 'register');
    });

    it('refuses a second name for one class', () => {
        expectRefusal(() => ecs.register('Again')(A), 'ALREADY_REGISTERED', 'Alpha', 'subclass');
        expect(A.compName).toBe('Alpha');
    });

    it('refuses a value assigned to an accessor', () => {
        const name = defineType().compName;
        const entity = spawn('a');
        entity[name] = undefined;
        expectRefusal(() => (entity[name] = {}), 'ACCESSOR_ASSIGNED', name, 'add(');
        expect(entity[name]).toBeNull();
    });

    it('spends no type id on a refusal', () => {
        const before = defineType();
        expect(() => defineType('Alpha')).toThrow();
        expect(defineType().tid).toBe(before.tid + 1);
    });

    it('lets re-run scripts register their names again, once allowed', () => {
        const library = freshLibrary();
        const script = `import { ecs } from 'creator-ecs';
            @ecs.register('Hp') class Hp extends ecs.Comp { reset() {} }
            @ecs.registerTag() class Tags { static Dead = 0; }
            ecs.clear();
            const e: any = ecs.createEntityWithComps(Hp, Tags.Dead);
            export const result = [e.Hp instanceof Hp, e.Dead === Tags.Dead, ecs.query(ecs.allOf(Hp)).length];
            e.destroy();`;
        const run = () => runCompiled(script, COMPILERS[0][1], library).result;
        expect(run()).toEqual([true, true, 1]);
        expect(run).toThrow('Hp');
        library.ecs.allowRedefinition(true);
        expect(run()).toEqual([true, true, 1]);
        expect(run()).toEqual([true, true, 1]);
        expect(() => library.ecs.register('destroy')(class {})).toThrow('destroy');
        library.ecs.allowRedefinition(false);
        expect(run).toThrow('Hp');
    });
});

describe('an unregistered type', () => {
    class Stranger extends ecs.Comp {}
    class Heir extends A {}
    const calls: Record<string, (entity: ecs.Entity, type: any) => unknown> = {
        add: (entity, type) => entity.add(type),
        get: (entity, type) => entity.get(type),
        has: (entity, type) => entity.has(type),
        remove: (entity, type) => entity.remove(type),
        replace: (entity, type) => entity.replace(type),
        getOrAdd: (entity, type) => entity.getOrAdd(type),
        markChanged: (entity, type) => entity.markChanged(type),
        addComponents: (entity, type) => entity.addComponents(B, type),
        createEntityWithComp: (_, type) => world.createEntityWithComp(type),
        createEntityWithComps: (_, type) => world.createEntityWithComps(B, type),
        createComp: (_, type) => world.createComp(type),
        getSingleton: (_, type) => world.getSingleton(type),
        allOf: (_, type) => ecs.allOf(A, type),
        anyOf: (_, type) => ecs.anyOf(type),
        onlyOf: (_, type) => ecs.onlyOf(type),
        excludeOf: (_, type) => ecs.allOf(B).excludeOf(type),
        notAllOf: (_, type) => ecs.notAllOf(type),
    };

    it.each(Object.keys(calls))('is refused by %s, which changes nothing', (call) => {
        const entity = spawn('a', A);
        entity.Alpha.resets = 0;
        for (const type of [Stranger, Heir, undefined, null, -1, 0.5, 1e6, NaN, 'Alpha']) {
            expectRefusal(() => calls[call](entity, type), 'UNREGISTERED_TYPE', `${call}(`);
        }
        expect(matching(ecs.onlyOf(A))).toBe('a');
        expect(world.activeEntityCount()).toBe(1);
        expect(entity.Alpha.resets).toBe(0);
    });

    it('is refused as an instance too', () => {
        expectRefusal(() => spawn('a').add(new Stranger()), 'UNREGISTERED_TYPE', 'Stranger', 'register');
        expectRefusal(() => world.addSingleton(new Stranger()), 'UNREGISTERED_TYPE');
        expectRefusal(() => world.createEntityWithComp(new Stranger()), 'UNREGISTERED_TYPE');
        expect(world.activeEntityCount()).toBe(1);
    });
});
