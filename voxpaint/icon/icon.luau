-- voxpaint's icon: a block with paint running down it.

vox.color("#f0ece4")
vox.box(0, 0, 0, 3, 3, 3)
vox.mode("paint")
vox.color("#ff4f8b")
vox.box(0, 0, 3, 3, 3, 3)
vox.box(3, 0, 2, 3, 0, 2)
vox.box(3, 2, 1, 3, 2, 2)
vox.box(1, 3, 0, 1, 3, 2)
vox.box(0, 3, 2, 0, 3, 2)
