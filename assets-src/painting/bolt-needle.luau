--!strict
-- Stiletto's shot.

local craft = require("./lib/craft")

craft.shot({ "#", "#", "#", "#", "+", "+", "+", "+", "+", "-", "-", "-" }, "#b0ff50", "#30b030")
