/** A small game, valid as ES5 given `ecs`. It leaves 3 in `result`. */
export const GAME = `
    function Speed() { this.x = 0; }
    ecs.register('Speed')(Speed);
    ecs.createEntityWithComp(Speed).x = 3;
    var result = ecs.query(ecs.allOf(Speed))[0].Speed.x;
`;

/** A typed game, given `ecs`: values and types of the namespace, and proof that they are not `any`. */
export const TYPED_GAME = `
    @ecs.register('Speed')
    class Speed extends ecs.IComponent { x = 0; reset() { this.x = 0; } }
    class Mover extends ecs.Entity { Speed!: Speed; }
    class Move extends ecs.ExecuteSystem<Mover> {
        filter(): ecs.IMatcher { return ecs.allOf(Speed); }
        update(movers: Mover[]) { for (const mover of movers) mover.Speed.x += this.dt; }
    }
    export const root: ecs.RootSystem = new ecs.RootSystem().add(new Move());
    // @ts-expect-error
    export const wrong: string = ecs.createEntityWithComp(Speed).x;
    // @ts-expect-error: only the library makes these.
    export const forged = new ecs.EntityRef();
    export const isRef = ecs.createEntity().ref() instanceof ecs.EntityRef;
    class Custom extends ecs.CustomSystem { run() {} }
    root.add(new ecs.System().add(new Custom()));
`;
