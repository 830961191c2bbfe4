// What features say to each other, so that none needs another's systems.
import { defineQueue } from 'creator-ecs/gameplay';
import { field, named } from 'creator-ecs/schema';

/** A request to the combat feature. It lies on the victim, so all of one step's hits add up. Negative heals. */
@named('Damage')
export class Damage {
    @field.f64 amount = 0;
}

/** The enemy is gone by the time it is read, so it carries what readers need. */
@named('EnemyDied')
export class EnemyDied {
    @field.string kind = '';
    @field.f64 x = 0;
    @field.f64 y = 0;
}

/** A request to the shop, which answers with a `Receipt`. */
@named('BuyLevel')
export class BuyLevel {}

@named('Receipt')
export class Receipt {
    @field.bool sold = false;
    @field.u32 missing = 0;
}

/** Its target is the player. */
@named('LevelledUp')
export class LevelledUp {}

/** For the banner. */
@named('Announcement')
export class Announcement {
    @field.string text = '';
}

/** Explosions for a view to draw. Hundreds come each second, and a lost one does no harm. */
export const Blasts = defineQueue(
    'Blasts',
    { x: field.f32, y: field.f32, radius: field.f32 },
    { capacity: 256, overflow: 'dropOldest', local: true },
);
