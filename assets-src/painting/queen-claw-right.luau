--!strict
-- The Queen's right claw.

local queen = require("./lib/queen")

queen.claw(1)
