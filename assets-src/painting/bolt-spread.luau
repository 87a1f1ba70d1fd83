--!strict
-- The spread shot's arrowhead.

local craft = require("./lib/craft")

craft.shot({ "#..", "#+.", "#++", "+--", "-.." }, "#98ff50", "#30b030")
