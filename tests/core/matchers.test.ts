import { ecs } from 'creator-ecs';
import { A, B, C, D, defineType, Tag } from './support/components';
import { expectRefusal } from './support/errors';
import { matching, names, spawn, world } from './support/stage';

describe('matching', () => {
    // An entity's label is a bit mask: 1 for A, 2 for B, 4 for C.
    const cases: [string, ecs.IMatcher, string][] = [
        ['allOf()', ecs.allOf(), '01234567'],
        ['excludeOf()', ecs.excludeOf(), '01234567'],
        ['onlyOf()', ecs.onlyOf(), '0'],
        ['allOf(A, B)', ecs.allOf(A, B), '37'],
        ['allOf(A).allOf(B)', ecs.allOf(A).allOf(B), '37'],
        ['anyOf(A, B)', ecs.anyOf(A, B), '123567'],
        ['anyOf(A, B).anyOf(B, C)', ecs.anyOf(A, B).anyOf(B, C), '23567'],
        ['onlyOf(A, B)', ecs.onlyOf(A, B), '3'],
        ['excludeOf(A, B)', ecs.excludeOf(A, B), '04'],
        ['excludeOf(A).excludeOf(B)', ecs.excludeOf(A).excludeOf(B), '04'],
        ['notAllOf(A, B)', ecs.notAllOf(A, B), '012456'],
        ['notAllOf(A, B).notAllOf(B, C)', ecs.notAllOf(A, B).notAllOf(B, C), '01245'],
        ['allOf(A).notAllOf(A, B)', ecs.allOf(A).notAllOf(A, B), '15'],
        ['allOf(A).anyOf(B, C).excludeOf(C)', ecs.allOf(A).anyOf(B, C).excludeOf(C), '3'],
        ['anyOf(A, B).onlyOf(B, C)', ecs.anyOf(A, B).onlyOf(B, C), '6'],
    ];

    it.each(cases)('%s agrees in isMatch and in early and late groups', (_name, matcher, expected) => {
        const populate = () =>
            [0, 1, 2, 3, 4, 5, 6, 7].map((mask) =>
                spawn(`${mask}`, ...[A, B, C].filter((_, i) => mask & (1 << i))),
            );
        expect(names(populate().filter((entity) => matcher.isMatch(entity)))).toBe(expected);
        expect(matching(matcher)).toBe(expected);
        world.clear();
        populate();
        expect(matching(matcher)).toBe(expected);
    });

    it('lets onlyOf rule out tags and types registered later', () => {
        const matcher = ecs.onlyOf(A);
        const entity = spawn('a', A);
        for (const extra of [Tag.Red, defineType()]) {
            expect(matching(matcher)).toBe('a');
            entity.addComponents(extra);
            expect([matcher.isMatch(entity), matching(matcher)]).toEqual([false, '']);
            entity.remove(extra);
        }
    });

    it('matches no dead entity', () => {
        const entity = spawn('a', A);
        entity.destroy();
        for (const matcher of [ecs.allOf(A), ecs.allOf(), ecs.excludeOf(B)])
            expect(matcher.isMatch(entity)).toBe(false);
    });
});

describe('building matchers', () => {
    it('leaves a matcher unchanged when it is chained', () => {
        const base = ecs.allOf(A);
        const key = base.key;
        spawn('a', A);
        for (const rule of ['allOf', 'anyOf', 'excludeOf', 'notAllOf'])
            expect(base[rule](B, C)).not.toBe(base);
        expect([base.key, base.indices, matching(base)]).toEqual([key, [A.tid], 'a']);
    });

    it('lists each mentioned type once, in numeric order', () => {
        const late = Array.from({ length: 12 }, () => defineType()).pop();
        expect(ecs.allOf(late, C, C).anyOf(A, C).excludeOf(B).indices).toEqual([
            A.tid,
            B.tid,
            C.tid,
            late.tid,
        ]);
    });

    it('gives equal matchers one key and one group', () => {
        const first = ecs.allOf(A, B).anyOf(C, D).anyOf(A, C).excludeOf(Tag.Red, Tag.Blue);
        const second = ecs
            .excludeOf(Tag.Blue)
            .anyOf(C, A)
            .allOf(B)
            .anyOf(D, C)
            .allOf(A, A)
            .excludeOf(Tag.Red);
        expect(first.getKey()).toBe(second.key);
        expect(world.createGroup(first)).toBe(world.createGroup(second));
    });

    it('gives different matchers different keys', () => {
        const matchers = [ecs.allOf, ecs.anyOf, ecs.onlyOf, ecs.excludeOf, ecs.notAllOf]
            .map((rule) => rule(A, B))
            .concat(ecs.anyOf(A, B).anyOf(C, D), ecs.anyOf(A, B, C, D), ecs.anyOf(A, C).anyOf(B, D))
            .concat(ecs.allOf(A).excludeOf(B), ecs.allOf(B).excludeOf(A), ecs.allOf(), ecs.onlyOf());
        expect(new Set(matchers.map((matcher) => matcher.key)).size).toBe(matchers.length);
    });

    it.each([
        ['required and excluded', () => ecs.allOf(A, B).excludeOf(A)],
        ['excluded and required', () => ecs.excludeOf(A).allOf(A)],
        ['the only one and excluded', () => ecs.onlyOf(A).excludeOf(A)],
        ['required beside onlyOf', () => ecs.onlyOf(B).allOf(A)],
        ['in one of two onlyOf', () => ecs.onlyOf(A, B).onlyOf(B)],
        ['among choices that are all excluded', () => ecs.anyOf(A, B).excludeOf(A, B)],
        ['among choices that onlyOf rules out', () => ecs.onlyOf(C).anyOf(A, B)],
        ['in a notAllOf that is required whole', () => ecs.allOf(A, B).notAllOf(A, B)],
    ])('refuses a type that is %s', (_name, build) => {
        expectRefusal(build, 'IMPOSSIBLE_MATCHER', 'Alpha');
    });

    it.each([undefined, null, A, {}])('refuses %p in place of a matcher', (matcher: any) => {
        expectRefusal(() => world.query(matcher), 'BAD_MATCHER', 'allOf');
        expectRefusal(() => world.createGroup(matcher), 'BAD_MATCHER', 'allOf');
    });
});
