import { ecs } from 'creator-ecs';
import { askerOf, defineFeature, inject, writerOf } from 'creator-ecs/gameplay';
import type { Asker, MessageWriter } from 'creator-ecs/gameplay';
import { Player, Players } from '../shared/components';
import type { PlayerEntity } from '../shared/components';
import { Announcement, BuyLevel, LevelledUp, Receipt } from '../shared/messages';
import { PlayerInput, Run } from '../shared/services';

class Steer extends ecs.ExecuteSystem<PlayerEntity> {
    systemName = 'Steer';
    @inject(PlayerInput) input!: PlayerInput;
    @inject(Run) attempt!: Run;

    filter() {
        return Players.matcher;
    }

    update([{ Player, Velocity }]: PlayerEntity[]) {
        const { moveX, moveY } = this.input;
        const speed = moveX !== 0 && moveY !== 0 ? Player.speed * Math.SQRT1_2 : Player.speed;
        Velocity.x = moveX * speed;
        Velocity.y = moveY * speed;
        this.attempt.seconds += this.dt;
    }
}

class LevelUp extends ecs.ExecuteSystem<PlayerEntity> {
    systemName = 'LevelUp';
    @inject(PlayerInput) input!: PlayerInput;
    @inject(askerOf(BuyLevel, Receipt)) shop!: Asker<BuyLevel, Receipt>;
    @inject(writerOf(LevelledUp)) levels!: MessageWriter<LevelledUp>;
    @inject(writerOf(Announcement)) banner!: MessageWriter<Announcement>;

    filter() {
        return Players.matcher;
    }

    update(players: PlayerEntity[]) {
        if (this.input.buy) this.shop.ask(null, players[0]);
        for (let receipt = this.shop.next(); receipt; receipt = this.shop.next()) {
            const buyer = Players.of(this.shop.from);
            if (buyer === null) continue;
            if (receipt.sold) {
                this.banner.send().text = `Level ${++buyer.Player.level}`;
                this.levels.send(buyer.markChanged(Player));
            } else this.banner.send().text = `${receipt.missing} more gems needed`;
        }
    }
}

export const PlayerFeature = defineFeature('Player', {
    before: ['Movement'],
    components: [Player],
    systems: (group) => group.add(new Steer()).add(new LevelUp()),
});
