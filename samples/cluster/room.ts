import { ecs } from 'creator-ecs';
import { Owner } from 'creator-ecs/net';
import type { JoinRequest } from 'creator-ecs/net';
import { WorldRoom } from 'creator-ecs/net/colyseus';
import { load, save } from 'creator-ecs/save';
import { avatarsOf } from '../multiplayer/game';
import { setUpGame } from '../multiplayer/server';

const SAVE_EVERY_MS = 500;
const KEEP_SECONDS = 600;

/** One match of coin chase. It keeps a save in Redis, from which any process can carry on. */
export class ArenaRoom extends WorldRoom {
    root = new ecs.RootSystem(this.world);
    networkOptions = {
        maxPlayers: 2,
        // A name is enough to get a seat back here. A real game checks a token.
        accept: ({ joinData }: JoinRequest) => {
            const avatar = avatarsOf(this.world).find(({ Player }) => Player.name === joinData);
            return avatar ? { playerId: avatar.get(Owner).playerId } : true;
        },
    };

    protected async onStart({ match }: Record<string, unknown>): Promise<void> {
        if (typeof match !== 'string' || !/^[\w-]{1,40}$/.test(match))
            throw new Error('The match needs a short name.');
        const key = `coin-chase:${match}`;
        const saved = await this.presence.get(key);
        if (saved) load(this.world, Buffer.from(saved, 'base64'));
        setUpGame(this.network, this.world, this.root);
        this.clock.setInterval(
            () => this.presence.setex(key, Buffer.from(save(this.world)).toString('base64'), KEEP_SECONDS),
            SAVE_EVERY_MS,
        );
    }
}
