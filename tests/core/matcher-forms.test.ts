// A matcher's normal form decides which groups are shared, and is what a save stores.
import { ecs } from 'creator-ecs';
import { A, B, C, D } from './support/components';
import { expectRefusal } from './support/errors';

it.each<[ecs.Matcher, string]>([
    [ecs.allOf(), 'allOf()'],
    [ecs.allOf(B, A, B).allOf(A), 'allOf(Alpha, Beta)'],
    [ecs.onlyOf(B, A), 'onlyOf(Alpha, Beta)'],
    [ecs.onlyOf(), 'onlyOf()'],
    [ecs.anyOf(A).allOf(B), 'allOf(Alpha, Beta)'],
    [ecs.notAllOf(B).excludeOf(A), 'excludeOf(Alpha, Beta)'],
    [ecs.anyOf(C, D).anyOf(B, A).anyOf(D, C), 'anyOf(Alpha, Beta).anyOf(Gamma, Delta)'],
    [ecs.notAllOf(D, C).excludeOf(B).allOf(A), 'allOf(Alpha).excludeOf(Beta).notAllOf(Gamma, Delta)'],
])('%s has the normal form %s', (matcher, text) => {
    expect(String(matcher)).toBe(text);
});

it('hands out a copy of its indices', () => {
    ecs.allOf(A, B).indices.pop();
    expect(ecs.allOf(A, B).indices).toEqual([A.tid, B.tid]);
});

describe('a matcher whose choices are bound by other rules', () => {
    const choices = () => ecs.anyOf(A, B).anyOf(C, D).notAllOf(A, C).notAllOf(A, D).notAllOf(B, C);

    it('is accepted while one combination is left', () => {
        expect(choices().isMatch(new ecs.World().createEntityWithComps(B, D))).toBe(true);
    });

    it.each([
        () => choices().notAllOf(B, D),
        () => choices().allOf(A),
        () => ecs.anyOf(A, B).excludeOf(B, A),
    ])('is refused when none is, in case %#', (build) => expectRefusal(build, 'IMPOSSIBLE_MATCHER'));
});
