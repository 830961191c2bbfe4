import { ecs } from 'creator-ecs';
import { Network, Owner, Replication } from 'creator-ecs/net';
import type { Peer, ServerTransport } from 'creator-ecs/net';
import {
    avatarsOf,
    coinsOf,
    Collected,
    Heading,
    HEIGHT,
    Is,
    MoveSystem,
    Player,
    Position,
    REACH,
    Steer,
    WIDTH,
} from './game';
import type { Avatar } from './game';

const COINS = 20;
const TICK_RATE = 20;

function scatter(entity: ecs.Entity): void {
    entity.get(Position).x = REACH + Math.random() * (WIDTH - 2 * REACH);
    entity.get(Position).y = REACH + Math.random() * (HEIGHT - 2 * REACH);
}

class CollectSystem extends ecs.ExecuteSystem<Avatar> {
    constructor(private readonly network: Network) {
        super();
    }

    filter() {
        return ecs.allOf(Position, Player);
    }

    update(avatars: Avatar[]) {
        for (const coin of coinsOf(this.world)) {
            const { x, y } = coin.get(Position);
            const finder = avatars.find(({ Position: at }) => Math.hypot(at.x - x, at.y - y) < REACH);
            if (!finder) continue;
            finder.Player.score++;
            coin.destroy();
            scatter(this.world.createEntityWithComps(Position, Is.Coin));
            this.network.sendToAll(Object.assign(new Collected(), { by: finder.ref() }));
        }
    }
}

/** Puts the game on any server: one of its own, or a room's. The world may come from a save. */
export function setUpGame(network: Network, world: ecs.World, root: ecs.RootSystem): void {
    const replication = new Replication(world, network);
    const avatarOf = (peer: Peer) => avatarsOf(world).find((avatar) => replication.owns(avatar, peer));

    root.add(new MoveSystem()).add(new CollectSystem(network));
    while (coinsOf(world).length < COINS) scatter(world.createEntityWithComps(Position, Is.Coin));

    network.onJoin((peer) => {
        if (avatarOf(peer)) return;
        const avatar = world.createEntityWithComps<Avatar>(Position, Player, Heading, Owner);
        const name = typeof peer.joinData === 'string' ? peer.joinData.trim().slice(0, 24) : '';
        avatar.Player.name = name || `Player ${peer.playerId}`;
        avatar.get(Owner).playerId = peer.playerId;
        scatter(avatar);
    });
    network.onLeave((peer) => avatarOf(peer)?.destroy());
    network.onFromClient(Steer, ({ x, y }, sender) => {
        // A client chooses its direction, never its speed.
        const length = Math.max(1, Math.hypot(x, y));
        Object.assign(avatarOf(sender)!.Heading, { x: x / length, y: y / length });
    });
}

/** Runs a dedicated server until `stop` is called. */
export function startServer(transport: ServerTransport) {
    const world = new ecs.World();
    const root = new ecs.RootSystem(world);
    const network = Network.createServer({ transport, dedicated: true, maxPlayers: 8 });
    setUpGame(network, world, root);
    let last = performance.now();
    const timer = setInterval(() => {
        const now = performance.now();
        network.update((now - last) / 1000);
        root.execute(1 / TICK_RATE);
        network.flush();
        last = now;
    }, 1000 / TICK_RATE);
    const stop = () => {
        clearInterval(timer);
        network.close();
    };
    return { world, network, stop };
}
