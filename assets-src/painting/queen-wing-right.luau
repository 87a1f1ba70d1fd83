--!strict
-- The Queen's right wing.

local queen = require("./lib/queen")

queen.wing(1)
