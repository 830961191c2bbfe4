import { ecs } from 'creator-ecs';
import { defineAspect, inject, provide, token } from 'creator-ecs/gameplay';
import type { AspectView, EntityOf } from 'creator-ecs/gameplay';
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
    const view = Movers.in(world);
    expect(view.list().map((mover) => mover.Boost?.factor)).toEqual([undefined, 2]);
    expect([view.count, view.first === plain, Movers.of(boosted.ref()) === boosted]).toEqual([2, true, true]);
    boosted.destroy();
    expect([asleep, boosted, boosted.ref(), null].map((entity) => Movers.of(entity))).toEqual([
        null,
        null,
        null,
        null,
    ]);
});

test("a view's array stays as it is under a loop, and is reused by the next call", () => {
    const { world } = newGame();
    for (let i = 0; i < 5; i++) world.createEntityWithComps(Position, Tag.Awake);
    const view = Movers.in(world);
    const list = view.list();
    for (const mover of list) mover.destroy();
    expect([list.length, view.list() === list, list.length, view.first]).toEqual([5, true, 0, null]);
});

test('a system may use aspects of several worlds', () => {
    const Server = token<ecs.World>('Server');
    class Mirror extends ecs.CustomSystem {
        @inject(Movers) local!: AspectView<Mover>;
        @inject(Movers.from(Server)) remote!: AspectView<Mover>;
        run() {
            this.local.first!.Position.x = this.remote.first!.Position.x;
        }
    }
    const { world, root } = newGame();
    const server = provide(world, Server, new ecs.World());
    server.createEntityWithComps<Mover>(Position, Tag.Awake).Position.x = 7;
    const mover = world.createEntityWithComps<Mover>(Position, Tag.Awake);
    root.add(new Mirror()).execute();
    expect(mover.Position.x).toBe(7);
});

test('a key that is not the accessor, a tag as a component and a contradiction are refused', () => {
    expect(() => defineAspect('A', { optional: { position: Position } })).toThrow(/"A".*use "Position"/);
    expect(() => defineAspect('A', { required: { Awake: Tag.Awake as any } })).toThrow(/belongs in "with"/);
    expect(() => defineAspect('A', { required: { Position }, excluded: [Position] })).toThrow(/IMPOSSIBLE/);
});
