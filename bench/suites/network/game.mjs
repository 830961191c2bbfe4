export const ENTITIES = 1000;
export const MOVING = 100;
export const DT = 1 / 20;

export const initial = (i) => ({
    x: (i * 37) % 1000,
    y: (i * 91) % 1000,
    angle: i % 360,
    health: 100 + (i % 900),
    kind: i % 8,
});

/** The entity that is the `n`th to move in a tick. A different tenth moves every second. */
export const moverOf = (tick, n) => n * 10 + (Math.floor(tick / 20) % 10);

export const sumOf = (states) =>
    states.reduce((sum, s) => sum + s.x * 3 + s.y * 5 + s.angle + s.health + s.kind, 0);

/** Registers the game's types, and returns the library with a way to fill and to move a world. */
export async function openGame({ packed = false, markedOnly = false } = {}) {
    const { ecs } = await import('creator-ecs');
    const net = await import('creator-ecs/net');
    const { defineFields, field } = await import('creator-ecs/schema');
    const register = packed ? (await import('creator-ecs/packed')).registerPacked : ecs.register;

    class Position {
        x = 0;
        y = 0;
        angle = 0;
    }
    class Unit {
        health = 0;
        kind = 0;
    }
    class Input {
        x = 0;
        y = 0;
    }
    defineFields(Position, { x: field.f32, y: field.f32, angle: field.f32 });
    defineFields(Unit, { health: field.u16, kind: field.u8 });
    defineFields(Input, { x: field.f32, y: field.f32 });
    net.replicated({ markedOnly })(register('Position')(Position));
    net.replicated({ markedOnly })(register('Unit')(Unit));
    net.packet('Input', { direction: 'toServer' })(Input);

    function populate(world) {
        const positions = Array.from({ length: ENTITIES }, (_, i) => {
            const { x, y, angle, health, kind } = initial(i);
            const entity = world.createEntityWithComps(Position, Unit);
            Object.assign(entity.Unit, { health, kind });
            return Object.assign(entity.Position, { x, y, angle });
        });
        return (tick) => {
            for (let n = 0; n < MOVING; n++) {
                const position = positions[moverOf(tick, n)];
                position.x = (position.x + 1.25) % 1000;
                position.y = (position.y + 0.75) % 1000;
                if (markedOnly) position.ent.markChanged(Position);
            }
        };
    }
    return { ecs, ...net, Input, populate };
}
