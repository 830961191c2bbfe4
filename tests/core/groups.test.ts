import { ecs } from 'creator-ecs';
import { versionOf } from 'creator-ecs/extend';
import { A, B, C, Tag, Thing } from './support/components';
import { once } from './support/errors';
import { groupOf, matching, names, runFrames, spawn, spawnEach, watch, world } from './support/stage';

describe('membership', () => {
    it('lists older entities in creation order, also in reused objects', () => {
        spawnEach('xyz');
        world.clear();
        runFrames(1);
        for (const entity of spawnEach('abcd').reverse()) entity.add(A);
        const group = groupOf(A);
        expect([names(group.matchEntities), group.count, names([group.entity])]).toEqual(['abcd', 4, 'a']);
    });

    it('follows an exclusion-only matcher through each step', () => {
        const group = world.createGroup(ecs.excludeOf(A));
        const log = watch(group);
        const entity = spawn('a');
        entity.add(A);
        entity.remove(A);
        entity.destroy();
        spawn('b', A).destroy();
        expect(log).toEqual(['+?', '-a:removed', '+a', '-a:destroyed']);
        expect([group.count, group.matchEntities, group.entity]).toEqual([0, [], undefined]);
    });

    it('orders entities by when they began to match, through removals', () => {
        const group = world.createGroup(ecs.anyOf(A, B));
        const [a, b, c, d] = spawnEach('abcd');
        for (const entity of [c, a, d, b]) entity.add(A);
        c.add(B);
        c.remove(A);
        expect(names(group.matchEntities)).toBe('cadb');
        a.remove(A);
        a.add(B);
        c.destroy();
        expect([names([group.entity]), names(group.matchEntities)]).toEqual(['d', 'dba']);
    });

    it('shares one group and one array between equal queries', () => {
        spawn('a', A, B);
        expect(world.query(ecs.allOf(A, B))).toBe(world.query(ecs.allOf(B, A)));
        expect(world.query(ecs.allOf(A, B))).toBe(groupOf(A, B).matchEntities);
    });

    it('makes no new group or matcher for a query on every frame', () => {
        const matchers = new Set<ecs.IMatcher>();
        for (let i = 0; i < 100; i++) {
            const matcher = ecs.allOf(A).excludeOf(B);
            matchers.add(matcher);
            world.query(matcher);
            runFrames(1);
        }
        expect([matchers.size, world.listGroups().length]).toEqual([1, 1]);
    });

    it('leaves groups alone when a type that they do not mention is toggled, onlyOf aside', () => {
        const entity = spawn('a', B);
        const others = [groupOf(), groupOf(B), world.createGroup(ecs.excludeOf(C))];
        const versions = others.map(versionOf);
        const log = watch(world.createGroup(ecs.onlyOf(B)));
        entity.add(A);
        entity.remove(A);
        expect([others.map(versionOf), log]).toEqual([versions, ['-a:removed', '+a']]);
    });

    it('keeps its order through long churn that nobody reads', () => {
        const group = groupOf(A);
        const entities = spawnEach('abcde', A);
        for (let i = 0; i < 50002; i++) entities[i % 5].replace(A);
        expect(names(group.matchEntities)).toBe('cdeab');
    });

    it('stays right when random tags make very many combinations', () => {
        const flags: Record<string, number> = function Flags() {} as never;
        for (let i = 0; i < 20; i++) flags[`Flag${i}`] = 0;
        ecs.registerTag()(flags as never);
        const tags = Object.values(flags);
        const matchers = [
            ecs.allOf(tags[0], tags[1]),
            ecs.anyOf(tags[2], tags[19]).excludeOf(tags[3]),
            ecs.onlyOf(A),
        ];
        const groups = matchers.map((matcher) => world.createGroup(matcher));
        const [idle, ...busy] = Array.from({ length: 51 }, () => spawn('n', A));
        const masks = busy.map(() => 0);
        let balance = 0;
        groups[0].onEnter(() => balance++);
        groups[0].onExit(() => balance--);
        for (let i = 0, seed = 1; i < 300000; i++) {
            seed = (seed * 48271) % 2147483647;
            const who = seed % 50;
            const bit = (seed >> 8) % 20;
            masks[who] ^= 1 << bit;
            if (masks[who] & (1 << bit)) busy[who].add(tags[bit]);
            else busy[who].remove(tags[bit]);
            if (i % 20000 === 0) runFrames(1);
        }
        idle.addComponents(tags[0], tags[1]);
        matchers.push(ecs.allOf(tags[7]));
        busy[0].add(B);
        expect(
            busy.map((entity) => tags.reduce((mask, tag, bit) => mask | (+entity.has(tag) << bit), 0)),
        ).toEqual(masks);
        expect(balance).toBe(masks.filter((mask) => (mask & 3) === 3).length + 1);
        for (const matcher of matchers) {
            const eids = (entities: ecs.Entity[]) => new Set(entities.map((entity) => entity.eid));
            expect(eids(world.query(matcher))).toEqual(
                eids([idle, ...busy].filter((each) => matcher.isMatch(each))),
            );
        }
    });
});

describe('arrays', () => {
    it('are real, shared until membership changes, and never changed', () => {
        const group = groupOf(A);
        const [a, b] = spawnEach('abc', A);
        const before = group.matchEntities;
        a.add(B);
        a.add(A);
        spawn('x', C).add(Tag.Red);
        runFrames(1);
        expect(Array.isArray(before)).toBe(true);
        expect(group.matchEntities).toBe(before);
        b.remove(A);
        const between = group.matchEntities;
        spawn('d', A);
        expect([before, between, group.matchEntities].map(names)).toEqual(['abc', 'ac', 'acd']);
    });

    it('do not pass on the damage when a caller sorts or empties one', () => {
        const group = groupOf(A);
        spawnEach('abc', A);
        group.matchEntities.reverse().pop();
        expect([group.count, names([group.entity])]).toEqual([3, 'a']);
        spawn('d', A);
        expect(matching(ecs.allOf(A))).toBe('abcd');
    });
});

describe('forEach', () => {
    function visit(action: (entity: Thing) => void): string {
        const visited: Thing[] = [];
        groupOf(A).forEach((entity) => {
            visited.push(entity);
            action(entity);
        });
        return names(visited);
    }

    it('skips entities that left and does not reach newcomers', () => {
        const [, b, c] = spawnEach('abcd', A);
        const change = once(() => {
            b.destroy();
            c.remove(A);
            spawn('e', A);
        });
        expect(visit(change)).toBe('ad');
        expect(matching(ecs.allOf(A))).toBe('ade');
    });

    it('visits each entity once when each leaves and comes back', () => {
        spawnEach('abc', A);
        expect(visit((entity) => entity.replace(A))).toBe('abc');
    });

    it('is not disturbed by reads, nested loops and heavy churn', () => {
        const entities = spawnEach('abcde', A);
        const inner: string[] = [];
        const outer = visit((entity) => {
            for (let i = 0; i < 200; i++) spawn('x', A).destroy();
            entity.remove(A);
            inner.push(visit(() => {}) + matching(ecs.allOf(A)).length + groupOf(A).count);
            runFrames(1);
        });
        expect(outer).toBe(names(entities));
        expect(inner).toEqual(['bcde44', 'cde33', 'de22', 'e11', '00']);
    });

    it('stops meeting entities after a clear', () => {
        spawnEach('abc', A);
        expect(visit(() => (world.clear(), spawnEach('xyz', A)))).toBe('a');
    });

    it('lets the first entity be destroyed until none is left', () => {
        const group = groupOf(A);
        for (let i = 0; i < 50000; i++) world.createEntityWithComp(A);
        let last = 0;
        let ordered = true;
        while (group.count) {
            ordered &&= group.entity.eid > last;
            last = group.entity.eid;
            group.entity.destroy();
        }
        expect([ordered, world.activeEntityCount()]).toEqual([true, 0]);
    });
});
