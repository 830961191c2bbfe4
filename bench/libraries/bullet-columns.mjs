import { CAPACITY, KINDS } from '../workloads/bullet-hell.mjs';

/** Bullet data in typed arrays, with the reactions to tags done by hand, for contenders that have no events. */
export class BulletColumns {
    constructor(types, tally) {
        this.x = types.Position.x;
        this.y = types.Position.y;
        this.vx = types.Velocity.x;
        this.vy = types.Velocity.y;
        this.frames = types.Life.frames;
        this.marks = types.Life.marks;
        this.kinds = KINDS.map((name) => types[name].value);
        this.tags = new Uint8Array(CAPACITY);
        this.tally = tally;
    }

    fill(id, x, y, vx, vy, frames, first, second) {
        this.x[id] = x;
        this.y[id] = y;
        this.vx[id] = vx;
        this.vy[id] = vy;
        this.frames[id] = frames;
        this.marks[id] = 0;
        this.tags[id] = 0;
        this.kinds[first][id] = 0;
        if (second >= 0) this.kinds[second][id] = 0;
    }

    /** Returns the bullet's new mask of tags. */
    toggle(id, tag) {
        const mask = (this.tags[id] ^= 1 << tag);
        if (mask & (1 << tag)) this.marks[id]++;
        else this.tally.exits++;
        return mask;
    }

    expire(id) {
        this.tally.expired++;
        for (let mask = this.tags[id]; mask !== 0; mask &= mask - 1) this.tally.exits++;
    }
}
