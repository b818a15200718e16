"""The hall's floor plan, shared by the room and its moonlight."""

SIZE = (1280, 720)
LEFT, TOP, RIGHT, BOTTOM = 12, 48, 1268, 712

WINDOW_CENTRES = (160, 410, 870, 1120)
WINDOW_WIDTH = 62
WINDOW_SILL = 34
# Centres of the windows in the west wall, which is seen from above.
WEST_WINDOWS = (420,)

BACK_WICKS = ((64, 19), (580, 19), (700, 19), (1216, 19))
SIDE_WICKS = ((9, 250), (1270, 250), (9, 590), (1270, 590))
