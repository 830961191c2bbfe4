import { ecs } from 'creator-ecs';
import { field, named } from 'creator-ecs/schema';

/** Shaped like `cc.Vec3`. */
export class Vec3 {
    constructor(
        public x = 0,
        public y = 0,
        public z = 0,
    ) {}
}

export enum Team {
    Red,
    Blue = 5,
}

export class Stats {
    @field.u8 level = 1;
    @field.f64 speed = 2;
    local = 'local';
}

abstract class Order {
    @field.u32 tick = 0;
}

@named('Move')
export class Move extends Order {
    @field.vec3 to = new Vec3();
}

@named('Sequence')
export class Sequence extends Order {
    @field.array(field.instance(Order)) steps: Order[] = [];
}

@ecs.registerTag()
export class Tags {
    static Frozen = 0;
}

@ecs.register('Unit')
export class Unit extends ecs.Comp {
    @field.i16 hp = 10;
    @field.f32 angle = 0;
    @field.bool awake = true;
    @field.string title = '';
    @field.enum(Team) team = Team.Red;
    @field.entity target: ecs.EntityRef | null = null;
    @field.componentType weakness: unknown = null;
    @field.vec3 position = new Vec3(1, 2, 3);
    @field.array(field.vec3.as(Vec3)) path: Vec3[] = [];
    @field.object(Stats) stats = new Stats();
    @field.nullable(field.object(Stats)) bonus: Stats | null = null;
    @field.map(field.u16) bag = new Map<string, number>();
    @field.record(field.bool) flags: Record<string, boolean> = {};
    @field.json extra: unknown = null;
    @field.instance(Order) order: Order | null = null;
}

/** Asserts that `action` throws an `EcsError` with this code and text. */
export function expectError(action: () => unknown, code: string, text = ''): void {
    let error: unknown;
    try {
        action();
    } catch (thrown) {
        error = thrown;
    }
    expect(error).toBeInstanceOf(ecs.EcsError);
    expect(error).toMatchObject({ code, message: expect.stringContaining(text) });
}
