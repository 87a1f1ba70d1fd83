--!strict
-- The homing missile.

local craft = require("./lib/craft")

craft.shot({ "+..", "#+.", "#+.", "#-.", "#-.", "#++", "-.+" }, "#40f8c0", "#108878")
