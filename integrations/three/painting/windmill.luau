--!strict
-- A windmill with a rig: its sails go round, and its cap swings with the wind. It faces +Y.

vox.rename("tower")
vox.color("#e8dcc0")
vox.box({ -4, -4, 0 }, { 3, 3, 7 })
vox.box({ -3, -3, 8 }, { 2, 2, 17 })

vox.addPart("cap")
vox.color("#a03c30")
vox.box({ -4, -4, 18 }, { 3, 3, 20 })
vox.box({ -2, -2, 21 }, { 1, 1, 22 })
vox.pivot(0, 0, 18)
for index, degrees in { -20, 20, -20 } do
	vox.key("spin", (index - 1) * 4, { rotation = vector.create(0, 0, degrees), ease = "easeInOut" })
end

vox.addPart("sails")
vox.color("#6a4424")
vox.box({ -1, 4, 18 }, { 0, 6, 19 })
vox.box({ -11, 6, 18 }, { 10, 6, 19 })
vox.box({ -1, 6, 8 }, { 0, 6, 29 })
vox.color("#f4f4f0")
vox.box({ 3, 6, 20 }, { 10, 6, 22 })
vox.box({ -11, 6, 15 }, { -4, 6, 17 })
vox.box({ -4, 6, 22 }, { -2, 6, 29 })
vox.box({ 1, 6, 8 }, { 3, 6, 15 })
vox.pivot(0, 6, 19)
vox.parent("cap")
vox.key("spin", 0, { rotation = vector.zero })
vox.key("spin", 8, { rotation = vector.create(0, 720, 0) })
