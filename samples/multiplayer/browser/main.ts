import { Owner, WebSocketTransport } from 'creator-ecs/net';
import { GameClient } from '../client';
import { avatarsOf, coinsOf, Collected, HEIGHT, Position, WIDTH } from '../game';
import type { Avatar } from '../game';

const canvas = document.querySelector('canvas')!;
const pen = canvas.getContext('2d')!;
const status = document.querySelector('#status')!;
const scores = document.querySelector('#scores')!;

const url = `${location.origin.replace('http', 'ws')}/multiplayer/play`;
const client = new GameClient(
    new WebSocketTransport({ url }),
    new URLSearchParams(location.search).get('name') ?? '',
);
const { network, world } = client;
// For the console, and for tests.
Object.assign(window, { client });

network.onConnect(() => (status.textContent = `You are player ${network.playerId}, with the white ring.`));
network.onDisconnect((reason) => {
    status.textContent = `Disconnected: ${reason.message}. Trying again…`;
    setTimeout(() => network.reconnect(), 2000);
});

const cheeredAt = new Map<number, number>();
network.onFromServer(Collected, ({ by }) => by && cheeredAt.set(by.eid, performance.now()));

const keys = new Set<string>();
let pointer: { x: number; y: number } | null = null;
addEventListener('keydown', (event) => {
    keys.add(event.code);
    if (event.code.startsWith('Arrow')) event.preventDefault();
});
addEventListener('keyup', (event) => keys.delete(event.code));
addEventListener('blur', () => keys.clear());
canvas.onpointerdown =
    canvas.onpointermove =
    canvas.onpointerup =
    canvas.onpointerleave =
        (event) => {
            const scale = WIDTH / canvas.clientWidth;
            const held = event.buttons !== 0 && event.type !== 'pointerleave';
            pointer = held ? { x: event.offsetX * scale, y: event.offsetY * scale } : null;
        };

function steer(): void {
    const held = (...codes: string[]) => Number(codes.some((code) => keys.has(code)));
    const at = client.avatar?.Position;
    if (pointer && at) return client.steer((pointer.x - at.x) / 80, (pointer.y - at.y) / 80);
    client.steer(
        held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA'),
        held('ArrowDown', 'KeyS') - held('ArrowUp', 'KeyW'),
    );
}

const colourOf = (avatar: Avatar) => `hsl(${(avatar.get(Owner).playerId * 137 + 60) % 360} 80% 68%)`;

function disc({ x, y }: Position, radius: number, colour: string): void {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
}

let shownScores = '';

function draw(): void {
    const avatars = avatarsOf(world);
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    for (const coin of coinsOf(world)) disc(coin.get(Position), 7, '#ffd454');
    pen.font = '14px system-ui, sans-serif';
    pen.textAlign = 'center';
    for (const avatar of avatars) {
        const radius = 15 + Math.max(0, 6 - (performance.now() - (cheeredAt.get(avatar.eid) ?? 0)) / 40);
        if (client.replication.owns(avatar)) disc(avatar.Position, radius + 3, '#fff');
        disc(avatar.Position, radius, colourOf(avatar));
        const margin = pen.measureText(avatar.Player.name).width / 2 + 4;
        pen.fillText(
            avatar.Player.name,
            Math.max(margin, Math.min(WIDTH - margin, avatar.Position.x)),
            avatar.Position.y + (avatar.Position.y < 40 ? 36 : -26),
        );
    }

    const lines = avatars.map(({ Player }) => `${Player.name}: ${Player.score}`);
    if (lines.join('\n') === shownScores) return;
    shownScores = lines.join('\n');
    scores.replaceChildren(
        ...avatars.map((avatar, i) => {
            const item = document.createElement('li');
            item.textContent = lines[i];
            item.style.color = colourOf(avatar);
            return item;
        }),
    );
}

let last = performance.now();

function update(): void {
    const now = performance.now();
    network.update((now - last) / 1000);
    last = now;
    steer();
    network.flush();
}

requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    update();
    draw();
});
// A hidden tab gets no frames, and without updates the server would take it for dead.
setInterval(update, 500);
