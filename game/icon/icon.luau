-- voxcade's icon: a block that has been shot open, down to its core.

vox.color("#2fb8e0")
vox.box(0, 0, 0, 3, 3, 3)
vox.mode("paint")
vox.color("#ffd040")
vox.box(1, 1, 1, 3, 3, 3)
vox.color("#ff5a30")
vox.box(1, 1, 1, 2, 2, 2)
vox.mode("erase")
vox.box(2, 2, 2, 3, 3, 3)
