--!strict
-- Four puffs, which part into two pairs.

local splitter = require("./lib/cloudreach-splitter")

splitter({ { -4, -4 }, { 4, -4 }, { 4, 4 }, { -4, 4 } })
