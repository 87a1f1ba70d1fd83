--!strict
-- The Queen's left claw.

local queen = require("./lib/queen")

queen.claw(-1)
