--!strict
-- Two puffs, which part into single ones.

local splitter = require("./lib/cloudreach-splitter")

splitter({ { -4, 0 }, { 4, 0 } })
