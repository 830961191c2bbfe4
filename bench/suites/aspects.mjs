import { fasterThan } from '../harness/goals.mjs';
import { digest } from '../workloads/types.mjs';

const SIZE = 10_000;

class Position {
    x = 0;
}

class Velocity {
    x = 1;
}

class Boost {
    factor = 3;
}

function move(entities) {
    for (let i = 0; i < entities.length; i++) {
        const entity = entities[i];
        const factor = entity.Boost === null ? 1 : entity.Boost.factor;
        entity.Position.x = (entity.Position.x + entity.Velocity.x * factor) & 0xffffff;
    }
}

async function setup(contender) {
    const { ecs } = await import('creator-ecs');
    for (const [name, Class] of Object.entries({ Position, Velocity, Boost }))
        if (ecs.findType(name)?.ctor !== Class) ecs.register(name)(Class);
    const world = new ecs.World();
    const entities = Array.from({ length: SIZE }, (_, i) =>
        world.createEntityWithComps(Position, Velocity, ...(i % 4 === 0 ? [Boost] : [])),
    );
    const filtered = (matcher) =>
        new (class extends ecs.ExecuteSystem {
            filter() {
                return matcher;
            }
            update(matches) {
                move(matches);
            }
        })();

    const root = new ecs.RootSystem(world);
    if (contender === 'accessors') root.add(filtered(ecs.allOf(Position, Velocity)));
    else {
        const { defineAspect, injectFields } = await import('creator-ecs/gameplay');
        const Movers = defineAspect('Movers', { required: { Position, Velocity }, optional: { Boost } });
        class Viewing extends ecs.CustomSystem {
            run() {
                move(this.movers.matchEntities);
            }
        }
        injectFields(Viewing, { movers: Movers });
        root.add(contender === 'aspect filter' ? filtered(Movers.matcher) : new Viewing());
    }
    return {
        frame: () => root.execute(1),
        checksum: () => digest(entities.map((entity) => entity.Position.x)),
    };
}

export default {
    title: 'Aspects',
    description:
        'One system moves 10,000 entities, a quarter of which have an optional component. It gets them from a ' +
        "plain filter, from an aspect's filter, or from the aspect's injected group.",
    cases: [
        {
            name: 'aspect_loop',
            weight: 4,
            modes: ['jit', 'jitless'],
            contenders: ['accessors', 'aspect filter', 'aspect group'],
            setup,
        },
    ],
    goals: ['aspect filter', 'aspect group'].map((contender) =>
        fasterThan('aspect_loop', contender, 'accessors', 0.87),
    ),
};
