--!strict
-- A crate with a frame along its edges.

vox.rename("crate")
vox.color("#6a4424")
for _, a in { 0, 10 } do
	for _, b in { 0, 10 } do
		vox.box({ 0, a, b }, { 11, a + 1, b + 1 })
		vox.box({ a, 0, b }, { a + 1, 11, b + 1 })
		vox.box({ a, b, 0 }, { a + 1, b + 1, 11 })
	end
end
vox.color("#c89858")
vox.box({ 1, 1, 1 }, { 10, 10, 10 })
