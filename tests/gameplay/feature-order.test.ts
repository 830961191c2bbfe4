import fc from 'fast-check';
import { defineFeature, Features, service, Token } from 'creator-ecs/gameplay';
import type { Feature } from 'creator-ecs/gameplay';
import { newGame, Run } from './support';

function define(name: string, ran: string[], options: object = {}): Feature {
    return defineFeature(name, { ...options, systems: (group) => group.add(new Run(() => ran.push(name))) });
}

test('whenever one order meets every import and constraint, the features run in such an order', () => {
    // A link always points at a lower number, so counting up is such an order.
    const link = fc.constantFrom('none', 'none', 'imports', 'after');
    const links = fc.array(fc.array(link, { minLength: 6, maxLength: 6 }), { minLength: 6, maxLength: 6 });
    const listing = fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 });
    fc.assert(
        fc.property(links, listing, (table, listed) => {
            const ran: string[] = [];
            const features: Feature[] = [];
            table.forEach((row, i) => {
                const linked = (kind: string) => features.filter((_, j) => row[j] === kind);
                features.push(define(`${i}`, ran, { imports: linked('imports'), after: linked('after') }));
            });
            newGame()
                .root.add(new Features(...listed.map((i) => features[i])))
                .execute();
            expect(ran).toHaveLength(6);
            table.forEach((row, i) =>
                row.slice(0, i).forEach((kind, j) => {
                    if (kind !== 'none') expect(ran.indexOf(`${j}`)).toBeLessThan(ran.indexOf(`${i}`));
                }),
            );
        }),
        { seed: 6, numRuns: 200 },
    );
});

test('a chain of constraints overrides an import, and is no cycle', () => {
    const ran: string[] = [];
    const last = define('Last', ran, { after: ['Middle'] });
    const first = define('First', ran, { imports: [last], before: ['Middle'] });
    newGame()
        .root.add(new Features(first, define('Middle', ran)))
        .execute();
    expect(ran).toEqual(['First', 'Middle', 'Last']);
});

test('a service whose create returns nothing is refused by name', () => {
    const feature = defineFeature('Sound', { services: [service(new Token('Audio'), () => {})] });
    expect(() => newGame().root.add(new Features(feature))).toThrow(/BAD_ARGUMENT.*Audio/);
});
