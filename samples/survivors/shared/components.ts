// The data that several features read. A feature's private components are in its own folder.
import { ecs } from 'creator-ecs';
import { defineAspect, Interpolated, Timer } from 'creator-ecs/gameplay';
import type { EntityOf } from 'creator-ecs/gameplay';
import { field, named } from 'creator-ecs/schema';

@ecs.register('Position')
export class Position extends Interpolated {
    reset() {
        super.reset();
    }
}

@ecs.register('Velocity')
export class Velocity extends ecs.Comp {
    @field.f64 x = 0;
    @field.f64 y = 0;

    reset() {
        this.x = this.y = 0;
    }
}

@ecs.register('Body')
export class Body extends ecs.Comp {
    @field.f64 radius = 0;

    reset() {
        this.radius = 0;
    }
}

@ecs.register('Health')
export class Health extends ecs.Comp {
    @field.f64 value = 0;
    @field.f64 max = 0;

    reset() {
        this.value = this.max = 0;
    }
}

@ecs.register('Lifetime')
export class Lifetime extends ecs.Comp {
    @field.object(Timer) timer = new Timer();

    reset() {
        this.timer.stop();
    }
}

/** Circles its parent. `x` and `y` are the direction from there. */
@ecs.register('Orbit')
export class Orbit extends ecs.Comp {
    @field.f64 x = 1;
    @field.f64 y = 0;
    @field.f64 radius = 0;
    @field.f64 speed = 0;
}

@ecs.register('Player')
export class Player extends ecs.Comp {
    @field.f64 speed = 150;
    @field.u32 level = 1;
}

@ecs.register('Purse')
export class Purse extends ecs.Comp {
    @field.u32 gems = 0;
    /** What the next level costs. */
    @field.u32 price = 40;
}

@ecs.register('Enemy')
export class Enemy extends ecs.Comp {
    @field.string kind = '';
    @field.f64 speed = 0;
    /** How much it circles the player as it closes in. */
    @field.f64 swirl = 0;

    reset() {
        this.kind = '';
        this.speed = this.swirl = 0;
    }
}

@ecs.registerTag()
export class Tag {
    /** An enemy whose velocity is not the horde's business. */
    static Steered = 0;
    /** On an entity for the rest of the step in which its health changed. */
    static HealthChanged = 0;
}

/** Shared by all the entities of a prefab: how a view draws them. */
@named('Look')
export class Look {
    @field.enum(['dot', 'ring', 'diamond', 'star']) shape = 'dot';
    @field.string color = '#ffffff';
    @field.f64 size = 1;
}

/** Shared by all the entities of an enemy prefab. */
@named('Threat')
export class Threat {
    /** Per second of contact. */
    @field.f64 damage = 0;
    @field.f64 gemChance = 0;
}

export const Players = defineAspect('Players', {
    required: { Player, Position, Velocity, Body, Health, Purse },
});
export type PlayerEntity = EntityOf<typeof Players>;

export const Enemies = defineAspect('Enemies', { required: { Enemy, Position, Velocity, Body, Health } });
export type EnemyEntity = EntityOf<typeof Enemies>;

export const Placed = defineAspect('Placed', { required: { Position } });
export type PlacedEntity = EntityOf<typeof Placed>;
