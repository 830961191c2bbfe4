import { ecs } from 'creator-ecs';

@ecs.register('Position')
export class Position extends ecs.Comp {
    x = 0;
    y = 0;

    reset(): void {
        this.x = this.y = 0;
    }
}

@ecs.register('Velocity')
export class Velocity extends ecs.Comp {
    x = 0;
    y = 0;

    reset(): void {
        this.x = this.y = 0;
    }
}

export type Shape = 'player' | 'star' | 'spark';

/** What to draw at the entity's position. `shape` and `radius` stay as they are at the end of its first frame. */
@ecs.register('Look')
export class Look extends ecs.Comp {
    shape: Shape = 'spark';
    radius = 0;
    /** From 0, invisible, to 1. */
    opacity = 1;

    reset(): void {
        this.shape = 'spark';
        this.radius = 0;
        this.opacity = 1;
    }
}

@ecs.register('Countdown')
export class Countdown extends ecs.Comp {
    total = 0;
    left = 0;

    reset(): void {
        this.total = this.left = 0;
    }
}

/** An event: the player has caught a star at this place. */
@ecs.register('Caught')
export class Caught extends ecs.Comp {
    x = 0;
    y = 0;

    reset(): void {
        this.x = this.y = 0;
    }
}

/** A singleton that the keyboard, a finger or the bot writes. */
@ecs.register('Controls')
export class Controls extends ecs.Comp {
    /** -1 for left, 1 for right, 0 for neither. */
    direction = 0;
}

/** A singleton: how the game stands. Whoever changes it marks it changed. */
@ecs.register('Round')
export class Round extends ecs.Comp {
    /** 1 for the first round. */
    number = 0;
    score = 0;
    best = 0;
    isOver = false;
}

/** A singleton: the texts to show. */
@ecs.register('Hud')
export class Hud extends ecs.Comp {
    score = '';
    /** Empty while a round is on. */
    message = '';
}

/** A singleton: seeded random numbers, so that a game can be played again exactly. */
@ecs.register('Dice')
export class Dice extends ecs.Comp {
    state = 1;

    between(min: number, max: number): number {
        this.state = (this.state * 1664525 + 1013904223) % 4294967296;
        return min + ((max - min) * this.state) / 4294967296;
    }
}

@ecs.registerTag()
export class Tag {
    static Player = 0;
    static Star = 0;
    static Spark = 0;
    /** A command: start a new round. */
    static Restart = 0;
}

/** The accessors that the systems use. A system's filter says which of them are there. */
export interface Thing extends ecs.Entity {
    Position: Position;
    Velocity: Velocity;
    Look: Look;
    Countdown: Countdown;
    Caught: Caught;
    Round: Round;
}
