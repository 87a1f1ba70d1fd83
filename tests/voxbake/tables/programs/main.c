#include <stdio.h>

#include "ids.h"

static const ItemsRow items[] = {VX_ITEMS_ROWS(VX_ROW)};
static const OddRow odd[] = {VX_ODD_ROWS(VX_ROW)};
static const LootRow loot[] = {VX_LOOT_ROWS(VX_ROW)};

#define PRICE(key, id, price, weight, stackable, rarity, tags, upgrade, model) + price
#define NAME(id, name, hash) name,

static const char *const clips[] = {VX_CLIPS(NAME)};

int main(void) {
    const ItemsRow *sword = &items[VX_ITEMS_KEY_SWORD];
    const ItemsRow *upgrade = &items[sword->upgrade.value];
    const LootRow *first = &loot[0];
    int matches = 0;
    printf("%s %d %g %s ", sword->id, (int)sword->price, sword->weight, sword->tags.items[1]);
    printf("%s %s|", upgrade->id, upgrade->rarity == VX_ITEMS_RARITY_RARE ? "rare" : "common");

    for (int row = 0; row < VX_ODD_ROW_COUNT; row++) {
        matches += (int)odd[row].word == row;
    }
    printf("%s|%d ", odd[0].text, matches);

    printf("%d %d %g %d ", first->tint.r, first->tint.a, first->at.y, (int)loot[first->next.value].number);
    printf("%d %d ", (int)first->drops.items[0].max_count, (int)first->grid.items[1].items[1]);
    printf("%s|%s", first->chance.has_value ? "some" : "none", clips[VX_CLIP_WAVE]);
    return 0 VX_ITEMS_ROWS(PRICE) != 1525 || VX_EMPTY_ROW_COUNT != 0 || upgrade->model != NULL;
}
