import { ecs } from 'creator-ecs';
import { defineFeature, inject, handlerOf } from 'creator-ecs/gameplay';
import type { RequestHandler } from 'creator-ecs/gameplay';
import { Players, Purse } from '../shared/components';
import { BuyLevel, Receipt } from '../shared/messages';

class Sell extends ecs.CustomSystem {
    systemName = 'Sell';
    @inject(handlerOf(BuyLevel)) orders!: RequestHandler<BuyLevel>;

    run() {
        while (this.orders.next()) {
            const buyer = Players.of(this.orders.from);
            if (buyer === null) continue;
            const purse = buyer.Purse;
            const receipt = this.orders.answer(Receipt);
            receipt.missing = Math.max(0, purse.price - purse.gems);
            receipt.sold = receipt.missing === 0;
            if (!receipt.sold) continue;
            purse.gems -= purse.price;
            purse.price = Math.round(purse.price * 1.5);
            buyer.markChanged(Purse);
        }
    }
}

export const ShopFeature = defineFeature('Shop', {
    components: [Purse],
    systems: (group) => group.add(new Sell()),
});
