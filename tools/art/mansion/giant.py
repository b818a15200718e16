"""The lord of the house, who wears its turret for a hat and carries its keys."""

from mansion.canvas import (
    BRASS,
    COPPER,
    EBONY,
    IRON,
    MARBLE,
    PEARL,
    ROSE,
    SILVER,
    STONE,
    VELVET,
    Canvas,
    Stuff,
    both_sides,
)
from mansion.spooks import ragged
from palette import C
from pixels import Pixels, grow, sheet, shift, shrink

CELL = (128, 112)
MOODS = ("calm", "angry", "furious", "roaring", "lit")
SKINS = {"angry": ROSE, "furious": Stuff(C.PANEL, C.SLATE1, C.SLATE2, C.DIM)}


def cape(lord: Canvas, mood: str, phase: int) -> None:
    flare = (mood in ("furious", "roaring")) * 8
    cloth = lord.polygon(
        (30, 58), (14 - flare, 84), (9 - flare + phase, 106), (64, 106), (64, 58)
    )
    lord.solid(ragged(lord, both_sides(cloth), 104, 13, phase / 3), EBONY, 2)
    tip = (8 - flare // 2, 24 - flare + phase)
    collar = lord.polygon(
        tip, (24, 31), (30, 25), (64, 40), (64, 84), (28, 76), (20, 50)
    )
    collar = both_sides(collar)
    lord.solid(collar, BRASS)
    lord.solid(shrink(collar, 2), COPPER if mood == "furious" else VELVET, 3, C.WINE1)
    for rib in (((15, 30), (34, 60)), ((29, 32), (40, 52))):
        lord.fill(both_sides(lord.line(*rib)) & shrink(collar, 2), C.WINE1)


def turret(lord: Canvas, mood: str, phase: int) -> None:
    lean = {"calm": 0.0, "angry": 0.3, "furious": -0.15}.get(mood, 0.25 - phase * 0.5)
    hat = Canvas(*CELL)
    if mood == "furious":
        for index, x in enumerate(range(52, 80, 6)):
            top = 1 + (index * 5 + phase * 4) % 8
            hat.fill(hat.stroke((x, 18, 5), (x + 2 - phase * 4, top, 0.7)), C.FLAME)
            hat.fill(hat.stroke((x, 19, 2.5), (x, top + 8, 0.5)), C.FLAME_CORE)
    hat.solid(hat.oval(64, 35, 27, 5), EBONY, 2)
    tower = hat.area(50, 15, 28, 19) | hat.oval(64, 33, 14, 3)
    if mood == "furious":
        tower &= hat.y > 14 + hat.x // 3 * 7 % 6
    hat.turned(tower, STONE)
    hat.darken(tower & ((hat.y % 4 == 0) | ((hat.x + hat.y // 4 * 3) % 7 == 0)))
    for x in (54, 62, 70):
        pane = hat.area(x, 22, 4, 8, 1)
        hat.fill(grow(pane), C.INK)
        hat.fill(pane, C.PANEL if mood == "lit" else C.FLAME)
    if mood != "furious":
        roof = both_sides(hat.polygon((45, 17), (56, 11), (63, 1), (63, 18)))
        hat.turned(roof, COPPER)
        hat.darken(roof & (hat.y % 4 == 3) & (hat.x % 4 != hat.y // 4 % 2 * 2))
    for y, row in enumerate(hat.image):
        lord.stamp(row[None], round((34 - y) * lean), y)


def eyes(lord: Canvas, mood: str, phase: int, skin: Stuff) -> None:
    if mood == "lit":
        lord.fill(both_sides(lord.line((43, 48), (55, 54), (43, 59), width=3)), C.PANEL)
        lord.solid(lord.ring(97, 47 - phase * 3, 7, 8, 2), BRASS)
    else:
        slant = {"calm": 0.05, "angry": 0.5, "furious": 0.7, "roaring": 0.4}[mood]
        lid = (52 if mood == "calm" else 50) + (lord.x - 49) * slant
        eye = both_sides(lord.oval(49, 54, 8.5, 8) & (lord.y > lid))
        lord.fill(both_sides(lord.oval(49, 56, 10, 9)) & shift(eye, 0, 4), skin.shade)
        lord.fill(grow(eye), C.PANEL)
        lord.fill(eye, C.DANGER)
        pupil = C.FLAME_CORE if mood == "furious" else C.PANEL
        lord.fill(both_sides(lord.oval(51, 56, 1.8, 3.2)) & eye, pupil)
        lord.solid(lord.ring(79, 54, 11.5, 11.5, 2), BRASS)
        chain = lord.stroke((90, 58, 0.7), (97, 74, 0.7), (91, 88, 0.7), (74, 93, 0.7))
        lord.fill(chain & ((lord.x + lord.y) % 3 > 0), C.AMBER)
    inner = {"calm": 46, "lit": 41}.get(mood, 51)
    outer = 45 if inner < 50 else 40
    brow = lord.stroke(
        (34, outer - 3, 0.8), (44, (outer + inner) / 2 - 1, 3), (58, inner, 2)
    )
    lord.solid(both_sides(brow), SILVER if mood == "furious" else IRON)


def mouth(lord: Canvas, mood: str, phase: int) -> None:
    rx, ry = {"calm": (9, 3), "angry": (19, 8), "furious": (24, 12), "lit": (9, 9)}.get(
        mood, (20, 18)
    )
    jaws = lord.oval(64, 72 + max(ry * 0.6, 5), rx, ry + phase)
    lord.fill(grow(jaws), C.PANEL)
    lord.fill(jaws, C.WOOD1)
    if mood == "furious":
        lord.fill(shrink(jaws, 4), C.FLAME)
    elif ry > 8:
        lord.fill(jaws & shift(jaws, 0, ry + 6), C.WINE3)
    fang = abs((lord.x - 63.5) % 8 - 4)
    if mood != "lit":
        lord.fill(
            jaws
            & ~shift(jaws, 0, -6)
            & (~shift(jaws, 0, -3) | (fang < 1.6))
            & (fang < 3.2),
            C.WHITE,
        )
    if ry > 3 and mood != "lit":
        lord.solid(
            both_sides(lord.polygon((50, 72), (55, 72), (53, 83))), PEARL, edge=C.PANEL
        )
    tip = {"calm": 60, "lit": 84}.get(mood, 54) + phase
    whisker = lord.stroke((61, 68, 3.5), (51, 71, 5), (38, 70, 3.2), (30, tip, 0.9))
    stuff = SILVER if mood == "furious" else IRON
    lord.solid(both_sides(whisker), stuff, 2)
    lord.fill(both_sides(lord.line((58, 68), (51, 71), (42, 71))), stuff.light)


def hands(lord: Canvas, mood: str, phase: int, skin: Stuff) -> None:
    y = {"calm": 80, "angry": 72, "lit": 50}.get(mood, 60) + phase * 2
    for key in (-6, 0, 6):
        blade = lord.line((13, y + 13), (13 + key + phase, y + 25), width=2)
        lord.solid(blade | lord.area(13 + key + phase, y + 22, 4, 3), BRASS)
    lord.solid(lord.ring(13, y + 9, 6, 6, 1.6), BRASS)
    hand = lord.oval(14, y, 8, 7)
    reach = 7 if mood in ("calm", "angry") else 14
    for spread in (-8, -1, 7):
        hand |= lord.stroke((14 + spread / 2, y - 2, 3), (14 + spread, y - reach, 1.8))
    lord.solid(both_sides(hand), skin, 3)


def lord_of_the_house(mood: str, phase: int) -> Pixels:
    lord = Canvas(*CELL)
    skin = SKINS.get(mood, PEARL)
    cape(lord, mood, phase)
    body = lord.oval(64, 68, 41 + phase, 37) | lord.oval(64, 96, 39, 30)
    body = ragged(lord, body, 111, 13, 0.58 + phase / 4)
    lord.solid(body, skin, 8)
    lord.fill(lord.oval(40, 44, 4, 2.5) & shrink(body, 2), skin.light)
    if mood == "furious":
        lord.fill(body & ~shrink(body), C.FLAME)
        for crack in (
            ((27, 78), (33, 84), (31, 91), (38, 99)),
            ((98, 80), (91, 89), (94, 97)),
        ):
            lord.fill(lord.line(*crack), C.FLAME)
    for y, rx in ((101, 5), (96, 8), (91, 11)):
        lord.solid(
            lord.oval(64, y, rx, 5),
            MARBLE if mood == "furious" else SILVER,
            2,
            C.SLATE2,
        )
    lord.solid(lord.oval(64, 92, 4, 5), BRASS)
    lord.fill(lord.oval(64, 92, 2.2, 3), C.TEAL4)
    eyes(lord, mood, phase, skin)
    mouth(lord, mood, phase)
    lord.solid(lord.oval(64, 63, 5.5, 5), skin, 2, skin.deep)
    turret(lord, mood, phase)
    hands(lord, mood, phase, skin)
    return lord.image


def build() -> Pixels:
    frames = [lord_of_the_house(mood, phase) for mood in MOODS for phase in (0, 1)]
    return sheet(CELL, len(frames), [frames])
