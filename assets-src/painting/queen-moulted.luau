--!strict
-- The Queen's body in her last phase.

local queen = require("./lib/queen")

queen.body(queen.moulted())
