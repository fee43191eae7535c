/* What the shop sells, in the order of the frames of icons.png. */
#ifndef SHOP_WARES_H
#define SHOP_WARES_H

#include <tickwell/language.h>

enum { POTIONS, GEAR, FOOD };
enum { KEY = 10, APPLE = 12, MOST_WEIGHT = 40 };

typedef struct Ware {
    int32_t shelf, price, weight;
    const char *name, *about;
} Ware;

static const Ware WARES[] = {
    {POTIONS, 12, 1, TW_TRANSLATABLE("Healing potion"),
     TW_TRANSLATABLE("Closes wounds. Tastes of cherries.")},
    {POTIONS, 15, 1, TW_TRANSLATABLE("Mana potion"), TW_TRANSLATABLE("Enough for three small spells.")},
    {POTIONS, 8, 1, TW_TRANSLATABLE("Antidote"), TW_TRANSLATABLE("For snakes, spiders and old stew.")},
    {POTIONS, 20, 2, TW_TRANSLATABLE("Bottled sunlight"), TW_TRANSLATABLE("Lights a cave for an hour.")},
    {POTIONS, 18, 1, TW_TRANSLATABLE("Sleeping draught"), TW_TRANSLATABLE("One drop is plenty.")},
    {POTIONS, 150, 2, TW_TRANSLATABLE("Love potion"), TW_TRANSLATABLE("No refunds.")},
    {GEAR, 60, 8, TW_TRANSLATABLE("Iron sword"), TW_TRANSLATABLE("Sharp at one end.")},
    {GEAR, 45, 10, TW_TRANSLATABLE("Shield"), TW_TRANSLATABLE("Its last owner ran faster without it.")},
    {GEAR, 35, 6, TW_TRANSLATABLE("Helmet"), TW_TRANSLATABLE("Only one dent.")},
    {GEAR, 90, 1, TW_TRANSLATABLE("Ruby ring"), TW_TRANSLATABLE("Probably not cursed.")},
    {GEAR, 10, 1, TW_TRANSLATABLE("Old key"), TW_TRANSLATABLE("It opens something, somewhere.")},
    {FOOD, 3, 2, TW_TRANSLATABLE("Bread"), TW_TRANSLATABLE("Baked this morning.")},
    {FOOD, 1, 1, TW_TRANSLATABLE("Apple"), TW_TRANSLATABLE("Crisp and sweet.")},
    {FOOD, 6, 2, TW_TRANSLATABLE("Cheese"), TW_TRANSLATABLE("The holes are free.")},
};

#endif
