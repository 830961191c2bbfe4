import { ecs } from 'creator-ecs';
import { defineAspect, inject, Parent, provide, resolve, Token } from 'creator-ecs/gameplay';
import type { EntityOf } from 'creator-ecs/gameplay';
import { newGame } from './support';

@ecs.register('Position')
class Position {
    x = 0;
}

@ecs.register('Boost')
class Boost {
    factor = 2;
}

@ecs.registerTag()
class Tag {
    static Awake = 0;
    static Frozen = 0;
}

const Movers = defineAspect('Movers', {
    required: { Position },
    optional: { Boost },
    with: [Tag.Awake],
    excluded: [Tag.Frozen],
});
type Mover = EntityOf<typeof Movers>;

test('an aspect holds the entities with all that it requires and nothing that it excludes', () => {
    const { world } = newGame();
    const plain = world.createEntityWithComps(Position, Tag.Awake);
    const boosted = world.createEntityWithComps(Position, Tag.Awake, Boost);
    const asleep = world.createEntityWithComps(Position);
    world.createEntityWithComps(Position, Tag.Awake, Tag.Frozen);
    const group = resolve(world, Movers);
    expect(group.matchEntities.map((mover) => mover.Boost?.factor)).toEqual([undefined, 2]);
    expect([group.count, group.entity === plain, Movers.of(boosted.ref()) === boosted]).toEqual([
        2,
        true,
        true,
    ]);
    boosted.destroy();
    expect([asleep, boosted, boosted.ref(), null].map((entity) => Movers.of(entity))).toEqual([
        null,
        null,
        null,
        null,
    ]);
});

test('a system may use aspects of several worlds', () => {
    const Server = new Token<ecs.World>('Server');
    class Mirror extends ecs.CustomSystem {
        @inject(Movers) local!: ecs.Group<Mover>;
        @inject(Movers.from(Server)) remote!: ecs.Group<Mover>;
        run() {
            this.local.entity!.Position.x = this.remote.entity!.Position.x;
        }
    }
    const { world, root } = newGame();
    const server = provide(world, Server, new ecs.World());
    server.createEntityWithComps<Mover>(Position, Tag.Awake).Position.x = 7;
    const mover = world.createEntityWithComps<Mover>(Position, Tag.Awake);
    root.add(new Mirror()).execute();
    expect(mover.Position.x).toBe(7);
});

test('an aspect of another world needs a token that stands for a world', () => {
    const { world } = newGame();
    const Server = new Token<any>('Server');
    provide(world, Server, 'localhost');
    expect(() => Movers.from(world as any)).toThrow(/BAD_ARGUMENT.*token/);
    expect(() => resolve(world, Movers.from(Server))).toThrow(/"localhost".*a world/);
});

test('a key that is not the accessor, a tag as a component and a contradiction are refused', () => {
    expect(() => defineAspect('A', { optional: { position: Position } })).toThrow(/"A".*use "Position"/);
    expect(() => defineAspect('A', { required: { Parent } })).toThrow(/"with".*entity\.get\(Parent\)/);
    expect(() => defineAspect('A', { required: { Awake: Tag.Awake as any } })).toThrow(/belongs in "with"/);
    expect(() => defineAspect('A', { required: { Position }, excluded: [Position] })).toThrow(/IMPOSSIBLE/);
});
