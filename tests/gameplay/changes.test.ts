import fc from 'fast-check';
import { ecs } from 'creator-ecs';
import { bind, FieldIndex, flagChanges, RemoveAll } from 'creator-ecs/gameplay';
import { load, save } from 'creator-ecs/save';
import { field } from 'creator-ecs/schema';
import { newGame, Run } from './support';

@ecs.register('Unit')
class Unit extends ecs.Comp {
    @field.i32 team = 0;
    @field.entity leader: ecs.EntityRef | null = null;
    items: string[] = [];

    reset() {
        this.team = 0;
        this.leader = null;
        this.items = [];
    }
}

@ecs.registerTag()
class Tag {
    static Dirty = 0;
}

test('a dirty flag is set by markChanged and lasts until it is removed', () => {
    const { world, root } = newGame();
    const entity = world.createEntityWithComps(Unit);
    const seen: boolean[] = [];
    const stop = flagChanges(world, Unit, Tag.Dirty);
    root.add(new RemoveAll(Tag.Dirty), ecs.Phase.Cleanup).add(
        new Run(() => seen.push(entity.has(Tag.Dirty))),
    );
    root.execute();
    entity.markChanged(Unit);
    root.execute();
    stop();
    entity.markChanged(Unit);
    root.execute();
    expect(seen).toEqual([false, true, false]);
    expect(() => flagChanges(world, Unit, Unit as any)).toThrow(/Pass a tag/);
});

describe('a binding', () => {
    test('shows the value at once, and then once per frame in which it changed', () => {
        const { world, root } = newGame();
        const entity = world.createEntityWithComps(Unit);
        const shown: number[] = [];
        const unbind = bind(entity, Unit, 'team', (team) => shown.push(team));
        const edits = [
            () => [1, 2].forEach((team) => (entity.add(Unit).team = team)),
            () => entity.markChanged(Unit),
            () => entity.remove(Unit),
            () => (entity.add(Unit).team = 3),
            () => {
                entity.add(Unit).team = 4;
                unbind();
            },
        ];
        for (const edit of edits) {
            edit();
            root.execute();
        }
        expect(shown).toEqual([0, 2, 3]);
    });

    test('reports an array that changed in place, and ends with its entity', () => {
        const { world, root } = newGame();
        const entity = world.createEntityWithComps(Unit);
        const shown: string[] = [];
        bind(entity, Unit, 'items', (items) => shown.push(items.join()));
        entity.add(Unit).items.push('sword');
        root.execute();
        entity.markChanged(Unit).destroy();
        root.execute();
        world.createEntityWithComps(Unit).markChanged(Unit);
        root.execute();
        expect(shown).toEqual(['', 'sword']);
    });

    test('to a world follows its singleton through a restart and a load, and never creates it', () => {
        const { world, root } = newGame();
        const shown: number[] = [];
        const unbind = bind(world, Unit, 'team', (team) => shown.push(team));
        root.execute();
        expect([shown, world.activeEntityCount()]).toEqual([[], 0]);
        world.getSingleton(Unit).team = 1;
        root.execute();
        const saved = save(world);
        world.clear();
        root.execute();
        world.getSingleton(Unit).team = 2;
        world.createEntityWithComp(Unit).team = 99;
        root.execute();
        load(world, saved);
        unbind();
        world.getSingleton(Unit).ent.add(Unit).team = 3;
        root.execute();
        expect(shown).toEqual([1, 2, 1]);
        expect(() => bind(new Unit() as any, Unit, 'team', () => {})).toThrow(/an entity, or a world/);
    });

    test('points out, in debug mode, a write that was not marked', () => {
        const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
        const { world, root } = newGame();
        const entity = world.createEntityWithComps(Unit);
        bind(entity, Unit, 'team', () => {});
        root.initDebug();
        entity.add(Unit).team = 1;
        root.execute();
        expect(warn).not.toHaveBeenCalled();
        entity.get(Unit).team = 2;
        root.execute();
        root.stopDebug();
        expect(warn.mock.calls).toEqual([[expect.stringMatching(/Unit\.team .*markChanged\(Unit\)/)]]);
        warn.mockRestore();
    });

    test('that throws does not hold up the others, and an unknown field is refused', () => {
        const { world, root } = newGame();
        const entity = world.createEntityWithComps(Unit);
        const shown: number[] = [];
        bind(entity, Unit, 'team', (team) => team && JSON.parse('{'));
        bind(entity, Unit, 'team', (team) => shown.push(team));
        entity.add(Unit).team = 1;
        expect(() => root.execute()).toThrow(SyntaxError);
        expect(shown).toEqual([0, 1]);
        expect(() => bind(entity, Unit, 'taem' as any, () => {})).toThrow(/"taem".*Unit/);
    });
});

describe('an index', () => {
    test('agrees with a search after any edits, oldest first', () => {
        const edit = fc.tuple(
            fc.constantFrom('set', 'set', 'remove', 'destroy', 'frame', 'ask'),
            fc.nat(5),
            fc.nat(2),
        );
        const property = fc.property(fc.array(edit, { size: 'medium' }), (edits) => {
            const { world, root } = newGame();
            const live = Array.from({ length: 6 }, () => world.createEntityWithComps(Unit));
            const index = new FieldIndex(world, Unit, 'team');
            for (const [kind, i, team] of [...edits, ['ask', 0, 0] as const]) {
                if (kind === 'set') live[i].add(Unit).team = team;
                else if (kind === 'remove') live[i].remove(Unit);
                else if (kind === 'frame') root.execute();
                else if (kind === 'destroy') {
                    live[i].destroy();
                    live[i] = world.createEntity();
                } else {
                    const ids = world
                        .listEntities()
                        .filter((e) => e.get(Unit)?.team === team)
                        .map((e) => e.eid);
                    expect([index.first(team)?.eid, index.count(team)]).toEqual([ids[0], ids.length]);
                    expect(index.get(team).map((e) => e.eid)).toEqual(ids);
                }
            }
        });
        fc.assert(property, { seed: 6, numRuns: 150 });
    });

    test('finds references by entity, never changes an array it gave out, and can be disposed', () => {
        const { world } = newGame();
        const leader = world.createEntity();
        const index = new FieldIndex(world, Unit, 'leader');
        world.createEntityWithComp(Unit).leader = leader.ref();
        world.createEntityWithComp(Unit).leader = world.refTo(leader.eid);
        const followers = index.get(leader);
        for (const follower of followers) follower.destroy();
        expect([followers.length, index.count(leader.ref())]).toEqual([2, 0]);
        index.dispose();
        world.createEntityWithComp(Unit);
        expect(index.count(null)).toBe(0);
    });
});
