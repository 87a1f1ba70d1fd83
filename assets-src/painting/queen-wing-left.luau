--!strict
-- The Queen's left wing.

local queen = require("./lib/queen")

queen.wing(-1)
